# yaml-language-server: $schema=../../docs/manifest.schema.json
# One table: each row describes two vertices and the edge between them, and names the types of all three.
schema:
  metadata:
    name: waterworks
  graph:
    vertex_config:
      vertices:
        - {name: reservoir, identity: [id], properties: [id, name]}
        - {name: pump, identity: [id], properties: [id, name]}
        - {name: district, identity: [id], properties: [id, name]}
    edge_config:
      edges:
        - {source: reservoir, target: pump, relation: feeds, properties: &pipe [{name: litres_per_second, type: DOUBLE}]}
        - {source: pump, target: district, relation: supplies, properties: *pipe}
        - {source: pump, target: pump, relation: backs_up}

ingestion_model:
  resources:
    - name: connections
      pipeline:
        - vertex_router: {type_field: from_type, role: source, from: {id: from_id, name: from_name}}
        - vertex_router: {type_field: to_type, role: target, from: {id: to_id, name: to_name}}
        # A row whose types and relation are not declared above leaves as unmatched.
        - edge: {source_role: source, target_role: target, relation_field: relation, strict_edge_types: true}

bindings:
  connectors:
    - {resource_name: connections, sub_path: data, regex: '(?i)^connections.*\.csv$'}
