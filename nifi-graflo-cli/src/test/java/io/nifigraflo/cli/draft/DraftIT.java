package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.testkit.ArangoStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A draft loads without being edited. */
class DraftIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
                    cases/41-objects-and-relations, objects.csv relations.csv, 7,     7
                    cases/42-flat-row-dynamic-edge, relations.csv,             4,     3
                    data/hetionet,                  nodes.tsv edges.sif,       39745, 37502
                    """)
    @Tag("slow")
    void publicFilesGiveTheirWholeGraph(String place, String names, int vertices, int edges) throws IOException {
        JsonNode graph = draftAndLoad(Stream.of(names.split(" ", -1)).map(Cli.shared(place)::resolve));
        assertThat(graph.path("vertices").valueStream().mapToInt(JsonNode::size).sum())
                .isEqualTo(vertices);
        assertThat(graph.path("edges").size()).isEqualTo(edges);
    }

    @Test
    void reservedColumnsAndUntypedEndsLoad() throws IOException {
        JsonNode graph = draftAndLoad(Stream.of(
                Files.writeString(folder.resolve("visits.csv"), "_from,_to,hours\n1,3,2\n2,3,5\n"),
                Files.writeString(
                        folder.resolve("garden.csv"), "_key,_type,_rev\n1,Honey Bee,a\n2,wasp,b\n3,rose,c\n")));
        assertThat(graph.path("vertices").path("Honey Bee")).hasToString("[{\"id\":\"1\",\"rev\":\"a\"}]");
        assertThat(graph.path("edges").findValuesAsText("hours")).containsExactlyInAnyOrder("2", "5");
    }

    @Test
    void typesThatArangoDbForbidsLoadIntoIt() throws IOException {
        Path manifest = draft(Stream.of(
                Files.writeString(folder.resolve("n.csv"), "id,type\n1,a\n2,b\n3,a_b_edges\n4,Café Bar\n5,9\n"),
                Files.writeString(folder.resolve("e.csv"), "source,target\n1,2\n")));
        try (ArangoStandIn standIn = ArangoStandIn.start()) {
            Cli.runOnEngine("load", manifest, "--to", standIn.url() + "/db", "--rejects", folder.resolve("rejects"))
                    .expect(ExitStatus.OK);

            assertThat(standIn.documents("db", "a_b-edges")).containsOnlyKeys("3");
            assertThat(standIn.documents("db", "Cafe_Bar")).containsOnlyKeys("4");
            assertThat(standIn.documents("db", "type_9")).containsOnlyKeys("5");
            assertThat(standIn.documents("db", "a_b_edges").values())
                    .extracting(edge -> edge.get("_to").asText())
                    .containsExactly("b/2");
        }
    }

    private Path draft(Stream<Path> files) throws IOException {
        String draft = Cli.run(Stream.concat(Stream.of("draft"), files).toArray())
                .expect(ExitStatus.OK)
                .out();
        return Files.writeString(folder.resolve("manifest.yaml"), draft);
    }

    private JsonNode draftAndLoad(Stream<Path> files) throws IOException {
        Path manifest = draft(files);
        Path store = folder.resolve("graph");
        Cli.run("load", manifest, "--to", store, "--rejects", folder.resolve("rejects"))
                .expect(ExitStatus.OK);
        return Cli.run("export", store).expect(ExitStatus.OK).json();
    }
}
