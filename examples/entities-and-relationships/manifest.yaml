# yaml-language-server: $schema=../../docs/manifest.schema.json
# One unsorted file holds both entities and relationships. A value such as Person:Fizzwick is a type and an id.
schema:
  metadata:
    name: realm
  graph:
    vertex_config:
      vertices:
        - {name: person, identity: [id], properties: [id, speciality]}
        - {name: guild, identity: [id], properties: [id, motto]}
        - {name: place, identity: [id], properties: [id, {name: floors, type: INT}]}
    edge_config:
      edges:
        - {source: person, target: guild, relation: member_of}
        - {source: person, target: person, relation: teaches}
        - {source: guild, target: place, relation: meets_in}
        # The date is part of the identity, so two visits to one place are two edges.
        - source: person
          target: place
          relation: visited
          properties: [{name: date, type: DATETIME}]
          identities: [[source, target, date]]

ingestion_model:
  # Both resources read the same file, and each filters out the rows that are only for the other.
  # A row that is for neither is reported.
  resources:
    - name: entities
      filters:
        - OR: [{field: entity, cmp_operator: IS_NOT_NULL}, {field: label, cmp_operator: IS_NULL}]
      pipeline:
        - vertex_router: {type_field: entity, type_separator: ":"}
    - name: relationships
      filters:
        - {field: label, cmp_operator: IS_NOT_NULL}
      pipeline:
        - vertex_router: {type_field: source, type_separator: ":", extraction_scope: mapped_only}
        - vertex_router: {type_field: target, type_separator: ":", extraction_scope: mapped_only}
        - edge: {source_role: source, target_role: target, relation_field: label}

bindings:
  connectors:
    - {resource_name: entities, sub_path: data, regex: '(?i)^mixed.*\.csv$'}
    - {resource_name: relationships, sub_path: data, regex: '(?i)^mixed.*\.csv$'}
