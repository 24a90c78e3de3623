# yaml-language-server: $schema=../../docs/manifest.schema.json
# Nested records: an order holds its customer and a list of lines, and each line a product with a list of tags.
schema:
  metadata:
    name: shop
  graph:
    vertex_config:
      vertices:
        - {name: purchase, identity: [number], properties: [number, {name: placed, type: DATETIME}]}
        - {name: customer, identity: [id], properties: [id, name]}
        - {name: product, identity: [sku], properties: [sku, title]}
        - {name: tag, identity: [name]}
    edge_config:
      edges:
        - {source: customer, target: purchase, relation: placed}
        - source: purchase
          target: product
          relation: includes
          properties: [{name: quantity, type: INT}, {name: price, type: DOUBLE}]
        - {source: product, target: tag, relation: tagged}

ingestion_model:
  resources:
    - name: orders
      pipeline:
        - vertex: purchase
        - key: customer
          pipeline:
            - vertex: customer
        - key: lines
          pipeline:
            - key: product
              pipeline:
                - vertex: product
                - key: tags
                  pipeline:
                    # An item of a list of scalars has no fields. A call without input receives the item itself.
                    - call: {module: nifi_graflo, foo: lower, output: name}
                    - vertex: tag
                # Written at this level, the edge joins a product to its own tags only.
                - edge: {source: product, target: tag, relation: tagged}
        - edge: {source: customer, target: purchase, relation: placed}
        # Its quantity and price are found on the way up from the product: in the line.
        - edge: {source: purchase, target: product, relation: includes}

bindings:
  connectors:
    - {resource_name: orders, sub_path: data, regex: '(?i)^orders.*\.json$'}
