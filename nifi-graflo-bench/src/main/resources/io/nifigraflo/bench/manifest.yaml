schema:
  metadata: {name: bench}
  graph:
    vertex_config:
      vertices:
        - {name: author, properties: [id, name, born, email], identity: [id]}
        - {name: book, properties: [id, name, isbn, genre], identity: [id]}
        - {name: press, properties: [id, name, city, founded], identity: [id]}
        - {name: service, properties: [id, note], identity: [id]}
        - {name: queue, properties: [id, note], identity: [id]}
        - {name: counter, properties: [id, value], identity: [id]}
    edge_config:
      edges:
        - {source: author, target: book, relation: wrote}
        - {source: author, target: author, relation: mentors}
        - {source: author, target: press, relation: signed_with}
        - {source: press, target: book, relation: printed}
        - {source: service, target: queue, relation: reads}
        - {source: service, target: queue, relation: writes}

ingestion_model:
  resources:
    - name: objects
      pipeline:
        - vertex_router:
            type_field: type
            type_map: {Author: author, Book: book, Press: press}
    - name: relations
      pipeline:
        - vertex_router:
            type_field: source_type
            type_map: {Author: author, Book: book, Press: press}
            role: source
            from: {id: source_id}
        - vertex_router:
            type_field: target_type
            type_map: {Author: author, Book: book, Press: press}
            role: target
            from: {id: target_id}
        - edge:
            source_role: source
            target_role: target
            relation_field: relation
            relation_map: {WROTE: wrote, MENTORS: mentors, SIGNED_WITH: signed_with, PRINTED: printed}
    - name: links
      pipeline:
        - vertex_router:
            type_field: source_type
            role: source
            from: {id: source_id, note: source_note}
        - vertex_router:
            type_field: target_type
            role: target
            from: {id: target_id, note: target_note}
        - edge: {source_role: source, target_role: target, relation_field: relation}
    - name: counters
      pipeline:
        - vertex: counter
