# yaml-language-server: $schema=../../docs/manifest.schema.json
# The openly licensed part of Hetionet v1.0 (Himmelstein et al., eLife 2017, doi:10.7554/elife.26726).
# An id such as Gene::2625 is the only place where an edge's row says the type of its end.
schema:
  metadata:
    name: hetionet
  graph:
    vertex_config:
      vertices:
        - &node {name: Anatomy, identity: [id], properties: [id, name]}
        - {<<: *node, name: Biological Process}
        - {<<: *node, name: Cellular Component}
        - {<<: *node, name: Disease}
        - {<<: *node, name: Gene}
        - {<<: *node, name: Molecular Function}
        - {<<: *node, name: Pathway}
        - {<<: *node, name: Pharmacologic Class}
        - {<<: *node, name: Symptom}
    edge_config:
      edges:
        - {source: Disease, target: Anatomy, relation: DlA, description: localizes}
        - {source: Disease, target: Symptom, relation: DpS, description: presents}
        - {source: Disease, target: Disease, relation: DrD, description: resembles}
        - {source: Disease, target: Gene, relation: DdG, description: downregulates}
        - {source: Disease, target: Gene, relation: DuG, description: upregulates}
        - {source: Gene, target: Biological Process, relation: GpBP, description: participates}
        - {source: Gene, target: Cellular Component, relation: GpCC, description: participates}
        - {source: Gene, target: Molecular Function, relation: GpMF, description: participates}
        - {source: Gene, target: Pathway, relation: GpPW, description: participates}
  db_profile:
    # ArangoDB allows no space in a collection's name.
    vertex_storage_names:
      Biological Process: BiologicalProcess
      Cellular Component: CellularComponent
      Molecular Function: MolecularFunction
      Pharmacologic Class: PharmacologicClass

ingestion_model:
  resources:
    - name: nodes
      pipeline:
        - vertex_router: {type_field: id, type_separator: "::"}
    - name: edges
      pipeline:
        - vertex_router: {type_field: source, type_separator: "::"}
        - vertex_router: {type_field: target, type_separator: "::"}
        - edge: {source_role: source, target_role: target, relation_field: metaedge, strict_edge_types: true}

bindings:
  connector_templates:
    - {name: tables, sub_path: ../../../shared/data/hetionet, format: {type: tsv}}
  connectors:
    - {resource_name: nodes, base: tables, regex: '^nodes\.tsv$'}
    - {resource_name: edges, base: tables, regex: '^edges\.sif$'}
