# yaml-language-server: $schema=../../docs/manifest.schema.json
# air-routes 1.0, from Kelvin R. Lawrence's Practical Gremlin (Apache-2.0).
# An edge's row gives the ids of its ends but not their types, so the ends are looked up among the stored vertices.
schema:
  metadata:
    name: air_routes
  graph:
    vertex_config:
      vertices:
        - name: airport
          identity: [id]
          properties:
            - id
            - code
            - icao
            - desc
            - region
            - country
            - city
            - {name: runways, type: INT}
            - {name: longest, type: INT}
            - {name: elev, type: INT}
            - {name: lat, type: DOUBLE}
            - {name: lon, type: DOUBLE}
        - {name: country, identity: [id], properties: [id, code, desc]}
        - {name: continent, identity: [id], properties: [id, code, desc]}
        - {name: version, identity: [id], properties: [id, code, desc, author, date]}
    edge_config:
      edges:
        - {source: airport, target: airport, relation: route, properties: [{name: dist, type: INT}]}
        - {source: country, target: airport, relation: contains}
        - {source: continent, target: airport, relation: contains}

ingestion_model:
  resources:
    - name: nodes
      pipeline:
        - rename:
            "~id": id
            "code:string": code
            "icao:string": icao
            "desc:string": desc
            "region:string": region
            "runways:int": runways
            "longest:int": longest
            "elev:int": elev
            "country:string": country
            "city:string": city
            "lat:double": lat
            "lon:double": lon
            "author:string": author
            "date:string": date
        - vertex_router: {type_field: "~label"}
    - name: edges
      pipeline:
        - vertex_router: {among: [airport, country, continent], role: source, from: {id: "~from"}}
        - vertex_router: {among: [airport], role: target, from: {id: "~to"}}
        - edge:
            source_role: source
            target_role: target
            relation_field: "~label"
            properties_from: {dist: "dist:int"}

bindings:
  connector_templates:
    - {name: tables, sub_path: ../../../shared/data/air-routes}
  connectors:
    - {resource_name: nodes, base: tables, regex: 'nodes\.csv$'}
    - {resource_name: edges, base: tables, regex: 'edges\.csv$'}
