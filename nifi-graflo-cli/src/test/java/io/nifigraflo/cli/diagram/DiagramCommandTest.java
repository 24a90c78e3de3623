package io.nifigraflo.cli.diagram;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Main;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagramCommandTest {
    @TempDir
    Path folder;

    private String diagram(String vertices, String edges, String storageNames) throws IOException {
        Path manifest =
                Files.writeString(folder.resolve("manifest.yaml"), """
                schema:
                  metadata: {name: g}
                  graph: {vertex_config: {vertices: [%s]}, edge_config: {edges: [%s]}}
                  db_profile: {vertex_storage_names: {%s}}
                """.formatted(vertices, edges, storageNames));
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        assertThat(Main.run(out, err, "diagram", manifest.toString()))
                .as(err.toString())
                .isZero();
        return out.toString();
    }

    @Test
    void drawsTypesWithTheirPropertiesAndEdges() throws IOException {
        assertThat(diagram(
                        "{name: reader, identity: [id], properties: [id, {name: tags, type: LIST, item_type: STRING}]},"
                                + " {name: end, properties: [{name: shelf_no, type: INT}]}",
                        "{source: reader, target: end, relation: borrowed, identities: [day]},"
                                + " {source: reader, target: reader}",
                        ""))
                .isEqualToNormalizingNewlines("""
                        flowchart LR
                          v0["<b>reader</b><br/>id (identity)<br/>tags: LIST of STRING"]
                          v1["<b>end</b><br/>shelf_no: INT (identity)"]
                          v0 -->|"<b>borrowed</b><br/>day (identity)"| v1
                          v0 -->|"<i>any relation</i>"| v0
                        """);
    }

    @Test
    void namesStayText() throws IOException {
        assertThat(diagram(
                        "{name: &n 'a\"] <i>', properties: ['_x_', \"caf\u00e9\\n%%\", direction TB]}",
                        "{source: *n, target: *n, relation: '`a|b` #1;'}", "*n : a"))
                .isEqualToNormalizingNewlines("""
                        flowchart LR
                          v0["<b>a#34;#93; #60;i#62;</b><br/>#95;x#95; (identity)\
                        <br/>caf\u00e9#10;#37;#37; (identity)<br/>direction#32;TB (identity)"]
                          v0 -->|"<b>#96;a#124;b#96; #35;1#59;</b>"| v0
                        """);
    }
}
