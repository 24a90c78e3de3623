package io.nifigraflo.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwinsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            stop, stop, OAK, ELM, code
            stop, stop, 1,   2,   id
            stop, port, 1,   2,
            stop, stop, x,   y,
            stop, stop, NO,  SE,
            port, port, 1,   2,
            """)
    void loadAndCheckNameAnEmptyTwin(String source, String target, String from, String to, String property)
            throws IOException {
        Files.writeString(folder.resolve("ports.csv"), "id,code,land\n1,OAK,NO\n2,ELM,NO\n3,ASH,SE\n4,YEW,SE\n");
        Files.writeString(folder.resolve("trips.csv"), "a,b\n%s,%s\n%2$s,%1$s\n".formatted(from, to));
        Path manifest = Files.writeString(folder.resolve("manifest.yaml"), """
                schema:
                  metadata: {name: harbour}
                  graph:
                    vertex_config:
                      vertices: [{name: port, identity: [id], properties: [code, land]}, {name: stop, identity: [id]}]
                ingestion_model:
                  resources:
                    - {name: ports, pipeline: [{vertex: port}]}
                    - name: trips
                      pipeline:
                        - {vertex: %s, role: a, from: {id: a}, extraction_scope: mapped_only}
                        - {vertex: %s, role: b, from: {id: b}, extraction_scope: mapped_only}
                        - edge: {source_role: a, target_role: b, relation: trip}
                bindings:
                  connectors: [{resource_name: ports, regex: ports.csv}, {resource_name: trips, regex: trips.csv}]
                """.formatted(source, target));

        for (Cli.Result result : new Cli.Result[] {
            Cli.run("check", manifest),
            Cli.run("load", manifest, "--to", folder.resolve("graph"), "--rejects", folder.resolve("rejects"))
        }) {
            if (property == null) {
                assertThat(result.expect(0).out()).doesNotContain("twin of");
            } else {
                assertThat(result.expect(0).out())
                        .contains("stop may be an empty twin of port", "a value of \"" + property + "\"");
            }
        }
    }
}
