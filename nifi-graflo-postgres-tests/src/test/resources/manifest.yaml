schema:
  metadata: {name: company}
  graph:
    vertex_config:
      vertices:
        - {name: department, identity: [id], properties: [name]}
        - name: employee
          identity: [id]
          properties: [name, phone, {name: salary, type: DOUBLE}, {name: hired_on, type: DATETIME}, {name: seen_at, type: DATETIME}, bio]
        - {name: project, identity: [id], properties: [budget, brief]}
    edge_config:
      edges:
        - {source: employee, target: department, relation: works_in}
        - {source: employee, target: employee, relation: reports_to}
        - {source: employee, target: project, relation: assigned_to, properties: [task]}
ingestion_model:
  resources:
    - name: department
      mirror: {feed: debezium, owns: [department]}
      pipeline: [{vertex: department}]
    - name: project
      mirror: {feed: debezium, owns: [project]}
      pipeline: [{vertex: project}]
    - name: employee
      mirror: {feed: debezium, owns: [self]}
      pipeline:
        - {vertex: employee, role: self}
        - {vertex: employee, role: manager, from: {id: manager_id}, extraction_scope: mapped_only}
        - {vertex: department, role: home, from: {id: dept_id}, extraction_scope: mapped_only}
        - edge: {source_role: self, target_role: manager, relation: reports_to}
        - edge: {source_role: self, target_role: home, relation: works_in}
    - name: assignment
      mirror: {feed: debezium, key: [employee_id, project_id]}
      pipeline: [{vertex: employee, from: {id: employee_id}}, {vertex: project, from: {id: project_id}}]
