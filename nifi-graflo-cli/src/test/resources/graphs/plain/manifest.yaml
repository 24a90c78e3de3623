# Awkward, but within what every format holds.
schema:
  metadata: {name: plain}
  graph:
    vertex_config:
      vertices:
        - name: person
          identity: [id]
          properties:
            - name
            - Name
            - vid
            - "a `b` \\c"
            - {name: born, type: DATETIME}
            - {name: height, type: DOUBLE}
            - {name: member, type: BOOL}
            - {name: day, type: DATETIME}
        - {name: Person, identity: [number], properties: [{name: number, type: INT}]}
        - {name: "CON/座", identity: [code]}
    edge_config:
      edges:
        - {source: person, target: Person, relation: "met at", properties: [{name: day, type: DATETIME}]}
        - {source: person, target: "CON/座", relation: "met at", properties: [rank]}
        - {source: Person, target: "CON/座", relation: order}
ingestion_model:
  resources:
    - name: people
      pipeline: [{vertex: person}]
    - name: meetings
      infer_edges: false
      pipeline:
        - {vertex: person, extraction_scope: mapped_only, from: {id: who}}
        - {vertex: Person}
        - {vertex: "CON/座"}
        - edge: {source: person, target: Person, relation: "met at"}
        - edge: {source: person, target: "CON/座", relation: "met at"}
        - edge: {source: Person, target: "CON/座", relation: order}
bindings:
  connectors:
    - {resource_name: people, regex: '^people\.jsonl$'}
    - {resource_name: meetings, regex: '^meetings\.jsonl$'}
