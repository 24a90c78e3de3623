package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The newer keys of the language, through the command and the embedded store. */
class PresentLanguageTest {
    private static final String SCHEMA = """
            schema:
              metadata: {name: clubs}
              graph:
                vertex_config:
                  vertices:
                    - {name: club, identity: [id], properties: [hue], secondary_identities: [{name: by_name, fields: [name]}]}
                    - {name: town, identity: [id]}
                edge_config:
                  inverses: [{relation: in, inverse: hosts}]
                  edges: [{source: club, target: town, relation: in}, {source: town, target: club, relation: hosts}]
              db_profile: {vertex_property_names: {club: {name: title, hue: colour}}}
            """;

    @TempDir
    private Path folder;

    private JsonNode load(String model) throws IOException {
        Cli.run("load", write("manifest.yaml", SCHEMA + model), "--to", folder.resolve("graph"))
                .expect(0);
        return Cli.run("export", folder.resolve("graph")).expect(0).json();
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), content);
    }

    @Test
    void findReachesAVertexFromALaterFileAndAConnectorSearchesItsFolders() throws IOException {
        write("data/a/b/hues.txt", "name\thue\nOak\tred\n");
        write("data/.old/hues.txt", "name\thue\nNobody\ttan\n");
        write("clubs.csv", "id,name\na,Oak\n");
        JsonNode graph = load("""
                ingestion_model:
                  resources:
                    - {name: hues, pipeline: [{vertex: club, find: by_name}]}
                    - {name: clubs, pipeline: [{vertex: club}]}
                bindings:
                  connectors:
                    - {resource_name: hues, sub_path: data, recursive: true, file_type: table}
                    - {resource_name: clubs, regex: clubs.csv}
                """);
        assertThat(graph.findValuesAsText("colour")).containsExactly("red");
        assertThat(graph.findValuesAsText("title")).containsExactly("Oak");
    }

    @Test
    void aMirrorTakesPathsGuardsListsAndTwins() throws IOException {
        String model = """
                ingestion_model:
                  resources:
                    - name: clubs
                      mirror: {feed: changes, owns: club, key: _id.$oid, version: meta.n, deleted_when: ['==', true, meta.gone]}
                      pipeline:
                        - {when: {field: kind, in: [club]}, rename: {_id.$oid: id}}
                        - vertex: club
                        - {vertex: town, from: {id: towns}}
                        - edge: {source: club, target: town, emit_inverse: true}
                bindings:
                  connectors: [{resource_name: clubs, regex: jsonl}]
                """;
        write("changes.jsonl", """
                {"_id": {"$oid": "a"}, "kind": "club", "meta": {"n": 1}, "hue": "red", "towns": ["t", "u"]}
                {"_id": {"$oid": "b"}, "kind": "club", "meta": {"n": 1}, "hue": "tan", "towns": ["t"]}
                """);
        assertThat(load(model).get("edges")).hasSize(6);

        write("changes.jsonl", """
                {"_id": {"$oid": "a"}, "kind": "club", "meta": {"n": 2}, "name": "Oak", "towns": ["u"]}
                {"_id": {"$oid": "b"}, "meta": {"n": 2, "gone": true}}
                """);
        JsonNode graph = load(model);
        assertThat(graph.get("edges").findValuesAsText("relation")).containsExactlyInAnyOrder("in", "hosts");
        assertThat(graph.findValuesAsText("colour")).isEmpty();
        assertThat(graph.findValuesAsText("title")).containsExactly("Oak");
    }
}
