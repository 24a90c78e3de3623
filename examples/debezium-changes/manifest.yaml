# yaml-language-server: $schema=../../docs/manifest.schema.json
# One stream holds the events of four tables. Each event goes to the resource that names its table, so there are no bindings.
schema:
  metadata:
    name: hr
  graph:
    vertex_config:
      vertices:
        - {name: department, identity: [id], properties: [id, name]}
        - name: employee
          identity: [id]
          properties: [id, name, email, {name: salary, type: DOUBLE}, {name: hired_on, type: DATETIME}]
        - {name: project, identity: [id], properties: [id, title]}
    edge_config:
      edges:
        - {source: employee, target: department, relation: works_in}
        - {source: employee, target: project, relation: assigned_to, properties: [role]}

ingestion_model:
  resources:
    - name: departments
      mirror: {feed: debezium, table: department, owns: [department]}
      pipeline:
        - vertex: department
    - name: projects
      mirror: {feed: debezium, table: project, owns: [project]}
      pipeline:
        - vertex: project
    - name: employees
      mirror: {feed: debezium, table: employee, owns: [employee]}
      pipeline:
        - vertex: employee
        - {vertex: department, from: {id: dept_id}, extraction_scope: mapped_only}
    # A join table owns no vertex, so it names its key.
    - name: assignments
      mirror: {feed: debezium, table: assignment, key: [employee_id, project_id]}
      pipeline:
        - {vertex: employee, from: {id: employee_id}}
        - {vertex: project, from: {id: project_id}}
