package io.nifigraflo.store.embedded;

import static io.nifigraflo.contract.SampleGraph.SCHEMA;
import static io.nifigraflo.contract.SampleGraph.fields;
import static io.nifigraflo.store.embedded.ChildLoader.BATCH_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.graph.Edge;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(300)
class SeparateProcessTest {
    private static final int RELATIONS = 3;

    @TempDir
    Path workingFolder;

    @TempDir
    Path graph;

    @Test
    void aRunningLoadKeepsOthersOutAndAKilledOneLosesNothingThatItReported() throws Exception {
        int reported = 0;
        Process child = ChildLoader.start(workingFolder, graph, Integer.MAX_VALUE, RELATIONS, 0);
        try (BufferedReader output = child.inputReader()) {
            while (reported < 4) {
                assertThat(output.readLine()).isEqualTo(String.valueOf(reported++));
            }
            assertThatThrownBy(() -> ChildLoader.load(graph, 1, RELATIONS, batch -> {}))
                    .hasMessageContaining("in use by another process");
            assertThatThrownBy(() -> EmbeddedGraph.openReadOnly(graph))
                    .hasMessageContaining("in use by another process");
        } finally {
            child.destroyForcibly().waitFor();
        }

        List<Edge> survivors = ReadBack.edges(graph);
        assertThat(Set.copyOf(survivors).containsAll(edges(reported))).isTrue();
        assertThat(ReadBack.rows(
                        graph,
                        "MATCH (b:person)<-[e]-(a) WHERE e._key IS NOT NULL AND a.code >= 0 RETURN count(e) AS edges"))
                .containsExactly(fields("edges", (long) survivors.size()));
        assertThatALoadCompletes(survivors.size() / BATCH_SIZE + 2);
    }

    /** Some moments by default; -Dcrash.step=1 tries every one. */
    static IntStream syncsOfSchemaCreation() {
        return IntStream.iterate(1, sync -> sync < 60, sync -> sync + Integer.getInteger("crash.step", 11));
    }

    @ParameterizedTest
    @MethodSource("syncsOfSchemaCreation")
    void aLoadKilledWhileItCreatesTheSchemaCanBeRunAgain(int sync) throws Exception {
        assertThat(ChildLoader.start(workingFolder, graph, 1, RELATIONS, sync).waitFor())
                .isEqualTo(ChildLoader.HALTED);

        assertThatALoadCompletes(1);
    }

    @Test
    @Tag("slow")
    void aHundredThousandRelationsLoadQuietlyInASmallHeap() throws Exception {
        int relations = 100_000;
        int batches = relations / BATCH_SIZE;
        Process child = ChildLoader.start(workingFolder, graph, batches, relations, 0);
        try (BufferedReader output = child.inputReader()) {
            assertThat(output.lines().toList())
                    .isEqualTo(IntStream.range(0, batches)
                            .mapToObj(String::valueOf)
                            .toList());
        }

        assertThat(child.waitFor()).isZero();
        assertThat(workingFolder).isEmptyDirectory();
        assertThat(graph.resolve("arcadedb").toFile().list()).hasSizeLessThan(300);
        try (EmbeddedGraph stored = EmbeddedGraph.openReadOnly(graph)) {
            assertThat(stored.edgeCounts()).hasSize(relations);
        }
    }

    private void assertThatALoadCompletes(int batches) throws Exception {
        ChildLoader.load(graph, batches, RELATIONS, batch -> {});

        long count = (long) batches * BATCH_SIZE;
        assertThat(Set.copyOf(ReadBack.edges(graph))).isEqualTo(Set.copyOf(edges(batches)));
        assertThat(ReadBack.rows(graph, """
                        MATCH (a:person)-[e]->(:person) WHERE e._key IS NOT NULL
                        RETURN count(DISTINCT a) AS vertices, count(e) AS edges""")).containsExactly(fields("vertices", count, "edges", count));
        try (EmbeddedDatabase database = new EmbeddedDatabase(graph, false)) {
            assertThat(database.open(SCHEMA)
                            .find("person", List.of("code"), List.of(List.of("7")), 10)
                            .orElseThrow())
                    .hasSize(1);
        }
    }

    private static List<Edge> edges(int batches) {
        return IntStream.range(0, batches)
                .mapToObj(batch -> ChildLoader.edges(batch, RELATIONS))
                .flatMap(List::stream)
                .toList();
    }
}
