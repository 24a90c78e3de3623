# Parquet whose three columns are compressed with Snappy, zstd and LZ4, each of which needs a library of its own.
schema:
  metadata: {name: example}
  graph:
    vertex_config:
      vertices:
        - {name: sailor, identity: [id], properties: [name, port]}
ingestion_model:
  resources:
    - {name: rows, pipeline: [{vertex: sailor}]}
bindings:
  connectors:
    - {resource_name: rows, regex: 'parquet$'}
