package io.nifigraflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFinderTest {

    @Test
    void numberedFilesComeInNaturalOrderWithoutLockFiles(@TempDir Path folder) throws IOException {
        Path manifest = Files.writeString(folder.resolve("manifest.yaml"), """
                schema:
                  metadata: {name: test}
                  graph: {vertex_config: {vertices: [{name: person, identity: [id]}]}}
                ingestion_model:
                  resources: [{name: rows, pipeline: [{vertex: person}]}]
                bindings:
                  connectors: [{resource_name: rows, regex: 'csv$'}]
                """);
        List<String> names = List.of("a-2-10.csv", "a-09.csv", "a-9.csv", "a-10-2.csv", "a-10-11.csv", "b-1.csv");
        for (String name : names) {
            Files.writeString(folder.resolve(name), "id\n1\n");
        }

        Files.writeString(folder.resolve("~$open.csv"), "id\n1\n");

        assertThat(Cli.run("check", manifest).out()).containsSubsequence(names).doesNotContain("~$open");
    }
}
