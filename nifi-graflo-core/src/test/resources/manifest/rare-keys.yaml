# Uses the keys that the examples do not, so that the mutation tests reach their readers.
schema:
  metadata: {name: rare, version: 1.0.0, semantics: {iri: x}}
  graph:
    vertex_config:
      identity_from_all_properties: false
      vertices:
        - name: a
          identity_funnel:
            include_branch_id: false
            branches: [{id: one, fields: [p, q], when_all_present: [p]}]
          secondary_identities: [p, [p, q]]
          filters:
            - {operator: OR, deps: [[">", 1, p], {NOT: [{field: q, foo: __eq__, value: z}]}]}
        - {name: b, assigned: true, properties: [{name: t, type: DATETIME, format: epoch_millis}]}
        - {name: c, identity: [_key]}
        - {name: d, hash_identity_properties: [p]}
    edge_config:
      edges: [{source: a, target: b, relation: r, identities: [source, target, w], directed: true}]
  db_profile:
    vertex_indexes: {a: [{fields: [q], unique: false}]}
    edge_specs: [{source: a, target: b, relation: r, indexes: [{fields: [w]}]}]
ingestion_model:
  edges_on_duplicate: ignore
  transforms:
    - {name: up, module: nifi_graflo, foo: upper}
  resources:
    - name: r
      types: {p: int}
      encoding: ISO-8859-1
      infer_edge_only: [{source: a, target: b}]
      pipeline:
        - call: {use: up, target: keys, keys: {mode: exclude, names: [p]}}
        - call: {use: up, input_groups: [[p], [q]], output_groups: [[u], [v]]}
        - call: {use: up, input: [u, v], strategy: each}
        - transform: {call: {use: up, input: p, dress: {key: k, value: v}}}
        - {vertex: a, role: first, keep_fields: [p], lookup_only: true}
        - {type_field: kind, vertex_from_map: {c: {_key: code}}}
        - descend: {any_key: true, apply: [{rename: {code: _key}}]}
        - edge:
            links:
              - {source_role: first, source_match: secondary_0, target_role: kind, relation: r}
              - from: a
                to: c
                relation_from_key: true
                match_source: first
                exclude_target: kind
                vertex_weights: [{name: b, fields: [t], filter: {t: 1}}]
bindings:
  connectors:
    - name: files
      format: {delimiter: ";", header: false, columns: [p, q, ...], comment: "#", null_values: [NA]}
    - {resource_name: r, table_name: t}
  resource_connector: [{resource: r, connector: files}]
