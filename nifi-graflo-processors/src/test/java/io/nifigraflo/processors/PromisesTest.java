package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.nifi.util.MockFlowFile;

/** Seeded properties of whole flows. The rows never contradict each other: a value follows from its vertex's id. */
class PromisesTest {
    private static final String OBJECTS = "type,id,name,age";
    private static final String RELATIONS = "source_type,source_id,relation,target_type,target_id,since";
    private static final List<String> IDS = List.of("7", "007", "7.0", "a b", "a/b", "浙A1");

    /** A row, and the count that it belongs in. */
    record Row(String resource, String text, String outcome) {}

    @Provide
    Arbitrary<List<Row>> rows() {
        Arbitrary<String> ids = Arbitraries.of(IDS);
        return Combinators.combine(Arbitraries.integers().between(0, 11), ids, ids)
                .as(PromisesTest::row)
                .list()
                .ofMinSize(1)
                .ofMaxSize(40);
    }

    private static Row row(int kind, String id, String other) {
        int number = IDS.indexOf(id);
        return switch (kind) {
            case 0 -> new Row("objects", "person," + id + ",P" + number + ",", "mapped");
            case 1 -> new Row("objects", "PERSON," + id + ",," + number, "mapped");
            case 2 -> new Row("objects", "vehicle," + id + ",V" + number + ",", "mapped");
            case 3 -> new Row("objects", "vehicle," + id + ",scrapped,", "filtered");
            case 4 -> new Row("objects", "boat," + id + ",,", "unmatched");
            case 5 -> new Row("objects", "person," + id + ",Wrong,old", "rejected");
            case 6 -> new Row("objects", "person," + id + ",Wrong,1,surplus", "rejected");
            case 7 -> new Row("relations", "person," + id + ",owns,vehicle," + other + "," + number, "mapped");
            case 8 -> new Row("relations", "person," + id + ",visits,building," + other + "," + number, "mapped");
            case 9 -> new Row("relations", "person," + id + ",knows,person," + other + ",", "mapped");
            case 10 -> new Row("relations", "person," + id + ",owns,boat," + other + ",", "unmatched");
            default -> new Row("relations", "person," + id + ",owns,vehicle,,", "rejected");
        };
    }

    @Property(seed = "1", tries = 40)
    void everyRecordIsMappedFilteredUnmatchedOrRejected(
            @ForAll("rows") List<Row> rows, @ForAll long seed, @ForAll boolean edges) {
        Stage mapper = map(
                edges ? Stage.edges(Fleet.MANIFEST) : Stage.vertices(Fleet.MANIFEST), split(rows, new Random(seed)));

        assertThat(total(mapper, "graflo.records")).isEqualTo(rows.size());
        for (String outcome : List.of("mapped", "filtered", "unmatched", "rejected")) {
            long expected =
                    rows.stream().filter(row -> row.outcome().equals(outcome)).count();
            assertThat(total(mapper, "graflo." + outcome)).as(outcome).isEqualTo(expected);
        }
        assertThat(mapper.lines("unmatched")).hasSize(total(mapper, "graflo.unmatched"));
        assertThat(mapper.lines("rejected")).hasSize(total(mapper, "graflo.rejected"));
    }

    @Property(seed = "2", tries = 25, shrinking = ShrinkingMode.OFF)
    void splitsBatchesOrderAndReplaysDoNotChangeTheGraph(@ForAll("rows") List<Row> rows, @ForAll long seed) {
        assertSameGraph(Database.Kind.STAND_IN, rows, new Random(seed));
    }

    @Property(seed = "3", tries = 4, shrinking = ShrinkingMode.OFF)
    void norDoTheyInTheEmbeddedStore(@ForAll("rows") List<Row> rows, @ForAll long seed) {
        assertSameGraph(Database.Kind.EMBEDDED, rows, new Random(seed));
    }

    private static void assertSameGraph(Database.Kind kind, List<Row> rows, Random random) {
        String mode = random.nextBoolean() ? "create" : "wait";
        List<String> expected;
        try (Database database = new StandInDatabase()) {
            database.put(Fleet.MANIFEST)
                    .set("Missing Endpoint", mode)
                    .feedRecords()
                    .feed(graphRecords(List.of(rows)))
                    .run();
            expected = database.graph();
        }

        List<Row> shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, random);
        List<MockFlowFile> flowFiles = new ArrayList<>(graphRecords(split(shuffled, random)));
        flowFiles.addAll(
                flowFiles.stream().filter(flowFile -> random.nextBoolean()).toList());
        Collections.shuffle(flowFiles, random);
        try (Database database = kind.create()) {
            Stage put = database.put(Fleet.MANIFEST)
                    .set("Missing Endpoint", mode)
                    .set("Batch Size", Integer.toString(1 + random.nextInt(12)))
                    .feedRecords()
                    .feed(flowFiles)
                    .run();

            int records = sum(flowFiles, "record.count");
            assertThat(sum(put.out("success"), "graflo.written")
                            + put.lines("retry").size())
                    .isEqualTo(records);
            put.feed(put.out("retry")).run();
            assertThat(database.graph()).isEqualTo(expected);
        }
    }

    private static List<List<Row>> split(List<Row> rows, Random random) {
        List<List<Row>> parts = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += parts.getLast().size()) {
            parts.add(rows.subList(from, Math.min(rows.size(), from + 1 + random.nextInt(10))));
        }
        return parts;
    }

    private static List<MockFlowFile> graphRecords(List<List<Row>> parts) {
        return map(Stage.edges(Fleet.MANIFEST), parts).out("entity", "relationship");
    }

    private static Stage map(Stage mapper, List<List<Row>> parts) {
        for (List<Row> part : parts) {
            part.stream()
                    .collect(Collectors.groupingBy(
                            Row::resource, TreeMap::new, Collectors.mapping(Row::text, Collectors.joining("\n"))))
                    .forEach((resource, text) -> mapper.feed(
                            resource + ".csv", (resource.equals("objects") ? OBJECTS : RELATIONS) + "\n" + text));
        }
        assertThat(mapper.run().out("failure")).isEmpty();
        return mapper;
    }

    private static int total(Stage mapper, String attribute) {
        return sum(mapper.out("original"), attribute);
    }

    private static int sum(List<MockFlowFile> flowFiles, String attribute) {
        return flowFiles.stream()
                .mapToInt(flowFile -> Integer.parseInt(flowFile.getAttribute(attribute)))
                .sum();
    }
}
