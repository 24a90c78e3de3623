package io.nifigraflo.processors;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.nifi.util.MockFlowFile;

/** The manifest and the files that most tests share. */
final class Fleet {
    static final String MANIFEST = """
            schema:
              metadata: {name: fleet}
              graph:
                vertex_config:
                  vertices:
                    - name: person
                      identity: [id]
                      properties: [id, name, email, {name: age, type: INT}]
                      secondary_identities: [{name: by_email, fields: [email]}]
                    - {name: vehicle, identity: [id], properties: [id, name]}
                    - {name: building, identity: [id], properties: [id, name]}
                    - {name: note, blank: true, properties: [text, {name: stars, type: INT}]}
                edge_config:
                  edges:
                    - source: person
                      target: vehicle
                      relation: owns
                      properties: [{name: since, type: INT}]
                      identities: [[source, target]]
                    - {source: person, target: building, relation: visits, properties: [{name: since, type: INT}]}
            ingestion_model:
              edges_on_duplicate: upsert
              resources:
                - name: objects
                  filters: [{NOT: [{field: known_as, cmp_operator: "==", value: scrapped}]}]
                  pipeline:
                    - call: {module: nifi_graflo, foo: first_non_empty, input: [name, id], output: known_as}
                    - vertex_router: {type_field: type}
                - name: relations
                  pipeline:
                    - vertex_router: {type_field: source_type, role: source, from: {id: source_id}}
                    - vertex_router: {type_field: target_type, role: target, from: {id: target_id}}
                    - edge: {source_role: source, target_role: target, relation_field: relation}
                - name: owners
                  pipeline:
                    - vertex: person
                    - {vertex: vehicle, from: {id: plate}, extraction_scope: mapped_only}
                    - edge: {source: person, target: vehicle, relation: owns}
                - name: notes
                  pipeline:
                    - vertex: note
                - name: known
                  pipeline:
                    - {vertex: person, lookup_only: true}
                    - {vertex: vehicle, from: {id: plate}, lookup_only: true}
                    - edge: {source: person, target: vehicle, relation: owns}
                - name: mailed
                  pipeline:
                    - {vertex: person, lookup_only: true}
                    - {vertex: vehicle, from: {id: plate}}
                    - edge: {source: person, source_match: by_email, on_ambiguous: all, target: vehicle, relation: owns}
                - name: untyped
                  pipeline:
                    - vertex_router: {among: [person], role: who, from: {id: who}}
                    - vertex_router: {among: [vehicle, building], role: what, from: {id: what}}
                    - edge: {source_role: who, target_role: what, relation_field: relation}
            bindings:
              connectors:
                - {resource_name: objects, regex: '^objects'}
                - {resource_name: relations, regex: '^relations'}
                - {resource_name: owners, regex: '^owners'}
                - {resource_name: notes, regex: '^notes.*\\.txt$', format: {type: csv, delimiter: "|"}}
                - {resource_name: known, regex: '^known'}
                - {resource_name: mailed, regex: '^mailed'}
                - {resource_name: untyped, regex: '^untyped'}
            """;

    static final String OBJECTS = """
            type,id,name,age
            person,007,Ada,41
            vehicle,5,Van,
            person,7,Bo,
            building,9,Mill,
            """;

    static final String RELATIONS = """
            source_type,source_id,relation,target_type,target_id,since
            person,007,owns,vehicle,5,2021
            person,7,visits,building,9,
            """;

    static final List<String> GRAPH = List.of(
            "building {'id':'9','name':'Mill'}",
            "person {'age':41,'id':'007','name':'Ada'}",
            "person {'id':'7','name':'Bo'}",
            "person/007 -owns-> vehicle/5 {'since':2021}",
            "person/7 -visits-> building/9 {}",
            "vehicle {'id':'5','name':'Van'}");

    private Fleet() {}

    static List<MockFlowFile> mapped(String filename, String content) {
        return Stage.edges(MANIFEST).feed(filename, content).run().graphRecords();
    }

    static List<MockFlowFile> objects() {
        return Stage.vertices(MANIFEST).feed("objects.csv", OBJECTS).run().graphRecords();
    }

    static List<MockFlowFile> relations() {
        return mapped("relations.csv", RELATIONS);
    }

    /** A header, and a row for each number from 0. */
    static String table(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }
}
