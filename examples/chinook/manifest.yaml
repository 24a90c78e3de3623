# yaml-language-server: $schema=../../docs/manifest.schema.json
# Chinook, a sample music shop by Luis Rocha (MIT): each table's rows are vertices, and each foreign key is an edge.
# A step for a foreign key says mapped_only, so that it takes only its id: a track's name is not its genre's.
schema:
  metadata:
    name: chinook
  graph:
    vertex_config:
      vertices:
        - {name: artist, identity: [artist_id], properties: [name]}
        - {name: album, identity: [album_id], properties: [title]}
        - {name: genre, identity: [genre_id], properties: [name]}
        - {name: media_type, identity: [media_type_id], properties: [name]}
        - name: track
          identity: [track_id]
          properties:
            - name
            - composer
            - {name: milliseconds, type: INT}
            - {name: bytes, type: INT}
            - {name: unit_price, type: DOUBLE}
        - {name: playlist, identity: [playlist_id], properties: [name]}
        - name: employee
          identity: [employee_id]
          properties:
            - first_name
            - last_name
            - title
            - {name: birth_date, type: DATETIME}
            - {name: hire_date, type: DATETIME}
            - address
            - city
            - state
            - country
            - postal_code
            - phone
            - fax
            - email
        - name: customer
          identity: [customer_id]
          properties: [first_name, last_name, company, address, city, state, country, postal_code, phone, fax, email]
        - name: invoice
          identity: [invoice_id]
          properties:
            - {name: invoice_date, type: DATETIME}
            - billing_address
            - billing_city
            - billing_state
            - billing_country
            - billing_postal_code
            - {name: total, type: DOUBLE}
        - name: invoice_line
          identity: [invoice_line_id]
          properties: [{name: unit_price, type: DOUBLE}, {name: quantity, type: INT}]
    edge_config:
      edges:
        - {source: album, target: artist, relation: by_artist}
        - {source: track, target: album, relation: on_album}
        - {source: track, target: genre, relation: of_genre}
        - {source: track, target: media_type, relation: encoded_as}
        - {source: playlist, target: track, relation: lists}
        - {source: employee, target: employee, relation: reports_to}
        - {source: customer, target: employee, relation: supported_by}
        - {source: invoice, target: customer, relation: billed_to}
        - {source: invoice_line, target: invoice, relation: on_invoice}
        - {source: invoice_line, target: track, relation: sells}

ingestion_model:
  # A declared edge needs no step where a row has both its types.
  resources:
    - {name: artist, pipeline: [{vertex: artist}]}
    - {name: genre, pipeline: [{vertex: genre}]}
    - {name: media_type, pipeline: [{vertex: media_type}]}
    - {name: playlist, pipeline: [{vertex: playlist}]}
    - name: album
      pipeline:
        - vertex: album
        - {vertex: artist, extraction_scope: mapped_only, from: {artist_id: artist_id}}
    - name: track
      pipeline:
        - vertex: track
        - {vertex: album, extraction_scope: mapped_only, from: {album_id: album_id}}
        - {vertex: genre, extraction_scope: mapped_only, from: {genre_id: genre_id}}
        - {vertex: media_type, extraction_scope: mapped_only, from: {media_type_id: media_type_id}}
    - name: playlist_track
      pipeline:
        - vertex: playlist
        - vertex: track
    - name: employee
      pipeline:
        - {vertex: employee, role: report}
        - {vertex: employee, role: manager, extraction_scope: mapped_only, from: {employee_id: reports_to}}
        - edge: {source_role: report, target_role: manager, relation: reports_to}
    - name: customer
      pipeline:
        - vertex: customer
        - {vertex: employee, extraction_scope: mapped_only, from: {employee_id: support_rep_id}}
    - name: invoice
      pipeline:
        - vertex: invoice
        - {vertex: customer, extraction_scope: mapped_only, from: {customer_id: customer_id}}
    - name: invoice_line
      pipeline:
        - vertex: invoice_line
        - {vertex: invoice, extraction_scope: mapped_only, from: {invoice_id: invoice_id}}
        - {vertex: track, extraction_scope: mapped_only, from: {track_id: track_id}}

bindings:
  connector_templates:
    - {name: tables, sub_path: ../../../shared/data/chinook}
  connectors:
    - {resource_name: artist, base: tables, regex: '^artist\.csv$'}
    - {resource_name: genre, base: tables, regex: '^genre\.csv$'}
    - {resource_name: media_type, base: tables, regex: '^media_type\.csv$'}
    - {resource_name: playlist, base: tables, regex: '^playlist\.csv$'}
    - {resource_name: album, base: tables, regex: '^album\.csv$'}
    - {resource_name: track, base: tables, regex: '^track\.csv$'}
    - {resource_name: playlist_track, base: tables, regex: '^playlist_track\.csv$'}
    - {resource_name: employee, base: tables, regex: '^employee\.csv$'}
    - {resource_name: customer, base: tables, regex: '^customer\.csv$'}
    - {resource_name: invoice, base: tables, regex: '^invoice\.csv$'}
    - {resource_name: invoice_line, base: tables, regex: '^invoice_line\.csv$'}
