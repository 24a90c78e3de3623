# yaml-language-server: $schema=../../docs/manifest.schema.json
# Two tables: one lists objects of several types, the other the relations between them.
schema:
  metadata:
    name: harbour
  graph:
    vertex_config:
      vertices:
        - name: person
          identity: [id]
          properties: [id, name, {name: age, type: INT}]
        - name: company
          identity: [id]
          properties: [id, name, {name: founded, type: INT}]
        - name: ship
          identity: [id]
          properties: [id, name, {name: length_m, type: DOUBLE}]
    edge_config:
      edges:
        - {source: person, target: company, relation: works_for, properties: [{name: since, type: INT}]}
        - {source: person, target: ship, relation: commands, properties: [{name: since, type: INT}]}
        - {source: company, target: ship, relation: owns, properties: [{name: since, type: INT}]}
        - {source: person, target: person, relation: knows}

ingestion_model:
  resources:
    - name: objects
      pipeline:
        # The column "type" says what the row is. Each type takes the columns that it declares.
        - vertex_router:
            type_field: type
            type_map: &types {Person: person, Company: company, Ferry: ship, Tug: ship}
    - name: relations
      pipeline:
        - vertex_router: {type_field: source_type, type_map: *types, role: source, from: {id: source_id}}
        - vertex_router: {type_field: target_type, type_map: *types, role: target, from: {id: target_id}}
        - edge: {source_role: source, target_role: target, relation_field: relation}

bindings:
  connectors:
    - {resource_name: objects, sub_path: data, regex: '(?i)^objects.*\.csv$'}
    - {resource_name: relations, sub_path: data, regex: '(?i)^relations.*\.csv$'}
