# yaml-language-server: $schema=../../docs/manifest.schema.json
# The rows of a SQL join over shop.sql. NiFi runs the query (templates/sql-to-graph.json), so no file is bound.
schema:
  metadata:
    name: shop
  graph:
    vertex_config:
      vertices:
        - {name: customer, identity: [id], properties: [{name: id, type: INT}, name]}
        - {name: product, identity: [code], properties: [code, name]}
    edge_config:
      edges:
        # The order's id tells edges apart, so a changed order updates its edge.
        - source: customer
          target: product
          relation: ordered
          properties: [{name: order_id, type: INT}, {name: quantity, type: INT}]
          identities: [[source, target, order_id]]

ingestion_model:
  resources:
    - name: orders
      pipeline:
        - {vertex: customer, from: {id: customer_id, name: customer_name}}
        - {vertex: product, from: {code: product_code, name: product_name}}
        - edge: {source: customer, target: product, relation: ordered}
