# yaml-language-server: $schema=../../docs/manifest.schema.json
# Tabular ETL. A ratings site and a credits register give the same films different ids, so they are joined on title.
schema:
  metadata:
    name: films
  graph:
    vertex_config:
      vertices:
        - name: film
          identity: [id]
          properties: [id, title, {name: year, type: INT}, {name: genres, type: LIST, item_type: STRING, separator: "|"}]
          secondary_identities: [{name: by_title, fields: [title]}]
        - {name: user, identity: [id]}
        - {name: person, identity: [id], properties: [id, name]}
    edge_config:
      edges:
        # One edge for each user and film: a later rating replaces an earlier one.
        - source: user
          target: film
          relation: watched
          properties: [{name: rating, type: DOUBLE}]
          identities: [[source, target]]
        - {source: film, target: person, relation: directed_by}
        - {source: film, target: person, relation: acted_by}

ingestion_model:
  resources:
    # From the ratings site, whose titles end in the year: "The Clockwork Turnip (1995)".
    - name: films
      pipeline:
        - call:
            module: nifi_graflo
            foo: regex_extract
            params: {pattern: '\((\d{4})\)\s*$', group: 1}
            input: title
            output: year
        - call:
            module: nifi_graflo
            foo: regex_replace
            params: {pattern: '\s*\(\d{4}\)\s*$', replacement: ""}
            input: title
        - {vertex: film, from: {id: movieId}}
    - name: ratings
      pipeline:
        - call: {module: nifi_graflo, foo: prefix, params: {prefix: u_}, input: userId}
        - {vertex: user, from: {id: userId}}
        - {vertex: film, from: {id: movieId}}
        - edge: {source: user, target: film, relation: watched}
    # From the credits register. Its film_id means nothing to the ratings site.
    - name: crew
      filters:
        - {field: job, cmp_operator: IN, value: [Director, Actor]}
      pipeline:
        - {vertex: film, from: {title: film_title}, lookup_only: true}
        - {vertex: person, from: {id: person_id}}
        - edge:
            source: film
            target: person
            source_match: by_title
            # If two films share a title, the row is reported rather than credited to both.
            on_ambiguous: skip
            relation_field: job
            relation_map: {Director: directed_by, Actor: acted_by}

bindings:
  connectors:
    - {resource_name: films, sub_path: data, regex: '(?i)^films.*\.csv$'}
    - {resource_name: ratings, sub_path: data, regex: '(?i)^ratings.*\.csv$'}
    - {resource_name: crew, sub_path: data, regex: '(?i)^crew.*\.csv$'}
