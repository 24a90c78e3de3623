# yaml-language-server: $schema=../../docs/manifest.schema.json
# One unsorted file holds both entities and relationships. A value such as Wizard:Fizzwick is a type and an id.
schema:
  metadata:
    name: realm
  graph:
    vertex_config:
      vertices:
        - {name: wizard, identity: [id], properties: [id, speciality]}
        - {name: guild, identity: [id], properties: [id, motto]}
        - {name: tower, identity: [id], properties: [id, {name: floors, type: INT}]}
    edge_config:
      edges:
        - {source: wizard, target: guild, relation: member_of}
        - {source: wizard, target: wizard, relation: teaches}
        - {source: guild, target: tower, relation: meets_in}
        # The date is part of the identity, so two visits to one tower are two edges.
        - source: wizard
          target: tower
          relation: visited
          properties: [{name: date, type: DATETIME}]
          identities: [[source, target, date]]

ingestion_model:
  resources:
    - name: mixed
      pipeline:
        # An entity's row fills the column "entity"; a relationship's row fills "source" and "target".
        - vertex_router: {type_field: entity, type_separator: ":"}
        - vertex_router: {type_field: source, type_separator: ":", extraction_scope: mapped_only}
        - vertex_router: {type_field: target, type_separator: ":", extraction_scope: mapped_only}
        - edge: {source_role: source, target_role: target, relation_field: label}

bindings:
  connectors:
    - {resource_name: mixed, sub_path: data, regex: '^mixed.*\.csv$'}
