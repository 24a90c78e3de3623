# yaml-language-server: $schema=../../docs/manifest.schema.json
# Each file is a whole table. Load data/, and then later/staff.csv: the graph follows the changes, and loses who has left.
schema:
  metadata:
    name: company
  graph:
    vertex_config:
      vertices:
        - {name: employee, identity: [id], properties: [id, name, phone, {name: hired, type: INT}]}
        - {name: team, identity: [id], properties: [id, name]}
    edge_config:
      edges:
        - {source: employee, target: team, relation: works_in}

ingestion_model:
  resources:
    # "files" is for the command load, if it finds several files of one table.
    - name: teams
      mirror: {feed: snapshots, owns: [team], files: latest}
      pipeline:
        - vertex: team
    - name: staff
      mirror: {feed: snapshots, owns: [employee], files: latest}
      pipeline:
        - vertex: employee
        - {vertex: team, from: {id: team}, extraction_scope: mapped_only}

bindings:
  connectors:
    - {resource_name: teams, sub_path: data, regex: '(?i)^teams.*\.csv$'}
    - {resource_name: staff, sub_path: data, regex: '(?i)^staff.*\.csv$'}
