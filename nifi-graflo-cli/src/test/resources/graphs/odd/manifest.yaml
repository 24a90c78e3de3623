# What other formats find hard: odd names, identities and values.
schema:
  metadata: {name: odd}
  graph:
    vertex_config:
      vertices:
        - name: person
          identity: [id]
          properties:
            - name
            - size
            - serial
            - address
            - tags
            - "dc:title"
            - "weight (kg.)"
            - {name: born, type: DATETIME}
            - {name: seen, type: DATETIME}
        - {name: Person, identity: [_key]}
        - {name: "../seat: 座", identity: [row, number]}
    edge_config:
      edges:
        - {source: person, target: "../seat: 座", relation: person, properties: [{name: day, type: DATETIME}]}
        - {source: person, target: Person}
ingestion_model:
  resources:
    - name: people
      pipeline: [{vertex: person}]
    - name: seats
      infer_edges: false
      pipeline:
        - {vertex: person}
        - {vertex: "../seat: 座"}
        - {vertex: Person, from: {_key: code}}
        - edge: {source: person, target: "../seat: 座", relation: person}
        - edge: {source: person, target: Person}
bindings:
  connectors:
    - {resource_name: people, regex: '^people\.jsonl$'}
    - {resource_name: seats, regex: '^seats\.jsonl$'}
