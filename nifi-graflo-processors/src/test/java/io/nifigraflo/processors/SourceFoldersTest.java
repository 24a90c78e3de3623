package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.csv.CSVRecordSetWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files of one name in two folders are two sources. */
class SourceFoldersTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: till}
              graph:
                vertex_config:
                  vertices:
                    - {name: sale, blank: true, properties: [{name: price, type: INT}]}
                    - {name: item, identity: [item]}
                edge_config:
                  edges:
                    - {source: sale, target: item, relation: of}
            ingestion_model:
              resources:
                - name: rows
                  pipeline:
                    - {vertex: sale}
                    - {vertex: item}
                    - edge: {source: sale, target: item, vertex_weights: [{name: sale}]}
            """;
    private static final String MONDAY = "item,price\ntea,2\ncake,3\n";
    private static final String TUESDAY = "item,price\ntea,2\nsoup,5\n";

    private final Stage mapper = Stage.edges(MANIFEST);

    private Stage map(String folder, String rows) {
        return mapper.feed(
                        rows,
                        folder.isEmpty()
                                ? Map.of("filename", "sales.csv", "path", "./")
                                : Map.of("filename", "sales.csv", "absolute.path", folder))
                .run();
    }

    private List<String> graphOf(Database.Kind kind, String... foldersAndRows) {
        try (Database database = kind.create()) {
            Stage put = database.put(MANIFEST);
            for (int i = 0; i < foldersAndRows.length; i += 2) {
                put.feed(map(foldersAndRows[i], foldersAndRows[i + 1])
                                .graphRecords()
                                .reversed())
                        .run()
                        .withoutFaults();
            }
            return database.graph();
        }
    }

    private static List<String> sales(List<String> graph) {
        return graph.stream().filter(line -> line.startsWith("sale {")).toList();
    }

    @ParameterizedTest
    @EnumSource
    void equalRowsGiveTwoVerticesWithAnEdgeEachAndAReplayAddsNothing(Database.Kind kind) {
        List<String> graph = graphOf(kind, "/in/monday/", MONDAY, "/in/tuesday/", TUESDAY);

        assertThat(sales(graph)).hasSize(4);
        assertThat(graph)
                .filteredOn(line -> line.contains("-of->"))
                .hasSize(4)
                .allMatch(edge -> edge.matches("sale/(\\S+) .*'sale.id':'\\1'}"));
        assertThat(graph).containsAll(graphOf(kind, "", MONDAY));
        assertThat(graphOf(
                        kind,
                        "/in/monday/",
                        MONDAY,
                        "/in/tuesday/",
                        TUESDAY,
                        "/in/tuesday",
                        TUESDAY,
                        "/in/monday",
                        MONDAY))
                .isEqualTo(graph);
    }

    @ParameterizedTest
    @EnumSource
    void aGraphThatKnewNoFoldersKeepsEachOfItsVerticesOnce(Database.Kind kind) {
        List<String> earlier = graphOf(kind, "", MONDAY, "", TUESDAY);

        List<String> reloaded = graphOf(kind, "", MONDAY, "", TUESDAY, "/in/monday/", MONDAY, "/in/tuesday/", TUESDAY);

        assertThat(sales(earlier)).hasSize(3);
        assertThat(sales(reloaded)).hasSize(4);
        assertThat(reloaded).containsAll(earlier);
    }

    @Test
    void aSourceIdentityOfTheUsersOwnIgnoresTheFolder() {
        mapper.set("Source Identity", "till 1");

        assertThat(sales(graphOf(Database.Kind.EMBEDDED, "/in/monday/", MONDAY, "/in/again/", MONDAY)))
                .hasSize(2);
    }

    @Test
    void aRecordThatIsFedBackFromAnywhereKeepsItsFolder() {
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage put = database.put(MANIFEST).feed(map("/in/monday/", MONDAY).graphRecords());
            String rejected = Stage.text(
                    map("/in/tuesday/", TUESDAY.replace("tea,2", "tea,two")).only("rejected"));
            put.feed(mapper.out("entity", "relationship"));

            mapper.feed(
                    rejected.replace("\"price\":\"two\"", "\"price\":\"2\""),
                    Map.of("filename", "sales.csv.rejected.jsonl", "absolute.path", "/rejects/"));
            put.feed(mapper.run().graphRecords()).run().withoutFaults();

            assertThat(database.graph())
                    .isEqualTo(graphOf(Database.Kind.EMBEDDED, "/in/monday/", MONDAY, "/in/tuesday/", TUESDAY));
        }
    }

    @Test
    void theFolderPassesThroughARecordWriter() {
        List<String> direct = graphOf(Database.Kind.EMBEDDED, "/in/monday/", MONDAY, "/in/tuesday/", TUESDAY);
        mapper.use("Record Writer", new CSVRecordSetWriter(), Map.of());
        try (Database database = Database.Kind.EMBEDDED.create()) {
            database.put(MANIFEST)
                    .use("Record Reader", new CSVReader(), Map.of())
                    .feed(map("/in/monday/", MONDAY).graphRecords())
                    .feed(map("/in/tuesday/", TUESDAY).graphRecords())
                    .run()
                    .withoutFaults();

            assertThat(database.graph()).isEqualTo(direct);
        }
    }
}
