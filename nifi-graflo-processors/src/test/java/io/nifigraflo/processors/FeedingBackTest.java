package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records that were turned away can be mended and fed in again. */
class FeedingBackTest {
    private static final String NOTES = "text|stars\nfine|3\nfine|many\nfine|4\n";

    private final Stage route = Stage.vertices(Fleet.MANIFEST);

    /** What is left of a FlowFile's attributes once someone has mended it. */
    enum Kept {
        ALL,
        ALL_BUT_THE_NAME,
        THE_NAME,
        THE_NAME_AND_A_VAGUE_MIME_TYPE;

        Map<String, String> of(MockFlowFile flowFile) {
            Map<String, String> attributes = new HashMap<>(flowFile.getAttributes());
            switch (this) {
                case ALL -> {}
                case ALL_BUT_THE_NAME -> attributes.put("filename", "mended.csv");
                case THE_NAME -> attributes.keySet().retainAll(Set.of("filename"));
                case THE_NAME_AND_A_VAGUE_MIME_TYPE -> {
                    attributes.keySet().retainAll(Set.of("filename"));
                    attributes.put("mime.type", "application/octet-stream");
                }
            }
            return attributes;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMendedRecordGetsTheBlankIdOfACleanFile(Kept kept) {
        String clean = route.feed("notes.txt", NOTES.replace("many", "5"))
                .run()
                .lines("entity")
                .get(1);
        MockFlowFile rejected = route.feed("notes.txt", NOTES).run().only("rejected");
        rejected.assertAttributeEquals("filename", "notes.txt.rejected.jsonl");

        route.feed(Stage.text(rejected).replace("many", "5"), kept.of(rejected))
                .run()
                .withoutFaults();

        assertThat(route.lines("entity")).containsExactly(clean);
        route.only("entity").assertAttributeNotExists("graflo.format");
        route.only("entity").assertAttributeNotExists("graflo.reason");
    }

    @ParameterizedTest
    @EnumSource
    void anUnmendedRecordKeepsItsNumberPastAnyReader(Kept kept) {
        route.use("Record Reader", new CSVReader(), Map.of("schema-access-strategy", "csv-header-derived"));
        MockFlowFile unmatched =
                route.feed("objects.csv", Fleet.OBJECTS + "boat,1,Ark,").run().only("unmatched");

        route.feed(unmatched.toByteArray(), kept.of(unmatched)).run();

        assertThat(route.values("unmatched", "_record")).containsExactly(5L);
        route.only("unmatched").assertContentEquals(Stage.text(unmatched));
    }

    @Test
    void recordsMayBeMendedAsATable() {
        Map<String, String> attributes = new HashMap<>(
                route.feed("notes.txt", NOTES).run().only("rejected").getAttributes());
        attributes.put("mime.type", "text/csv");

        route.feed("text,stars,_record,_reason\nfine,lots,2,any\n", attributes).run();

        assertThat(route.values("rejected", "_record")).containsExactly(2L);
    }

    @Test
    void twoResourcesOfOneFileWriteRejectsOfTwoNamesAndEachMapsItsOwn() {
        String rows = "type,id,age,text,stars\nperson,1,old,fine,many\n";
        Stage notes = Stage.vertices(Fleet.MANIFEST).set("Resource", "notes");
        MockFlowFile ofObjects =
                route.set("Resource", "objects").feed("all.csv", rows).run().only("rejected");
        MockFlowFile ofNotes =
                notes.feed("all.csv", rows.replace(',', '|')).run().only("rejected");
        ofObjects.assertAttributeEquals("filename", "all.csv.from-objects.rejected.jsonl");
        ofNotes.assertAttributeEquals("filename", "all.csv.from-notes.rejected.jsonl");
        String mended = Stage.text(ofNotes).replace("many", "5");

        route.feed(mended, Kept.THE_NAME.of(ofNotes)).run().withoutFaults();
        assertThat(route.out("entity")).isEmpty();

        assertThat(notes.feed(route.out("original")).run().values("entity", "stars"))
                .containsExactly(5L);
        assertThat(Stage.vertices(Fleet.MANIFEST)
                        .feed(mended, Kept.THE_NAME.of(ofNotes))
                        .run()
                        .lines("entity"))
                .isEqualTo(notes.lines("entity"));
    }

    @Test
    void aMapperPassesRefusedGraphRecordsOnToPutGraph() {
        String refused = "{\"_type\":\"person\",\"id\":\"1\",\"_record\":3,\"_reason\":\"any\"}";

        route.feed("unbound.csv.refused.jsonl", refused).run().withoutFaults();

        assertThat(route.out("original")).isEmpty();
        try (Database database = Database.Kind.EMBEDDED.create()) {
            database.put(Fleet.MANIFEST).feed(route.out("entity")).run().withoutFaults();
            assertThat(database.graph()).containsExactly("person {'id':'1'}");
        }
    }

    @Test
    void aRecordThatWouldOutgrowPutGraphIsRejectedAlone() {
        String rows = "type,id,name\nperson,1,Ada\nperson,2," + "\u0001".repeat(3_000_000) + "\nperson,3,"
                + "x".repeat(7_000_000);

        route.feed("objects.csv", rows).run();

        assertThat(route.reason("rejected")).contains("16,000,000 characters", "(record 2)");
        try (Database database = Database.Kind.EMBEDDED.create()) {
            database.put(Fleet.MANIFEST)
                    .feed(route.out("entity"))
                    .run()
                    .withoutFaults()
                    .only("success")
                    .assertAttributeEquals("graflo.written", "2");
        }
    }

    @Test
    void aRecordsOwnMarkerColumnsSurvive() {
        route.feed("objects.csv", "type,id,_record,_reason\nperson,1,a,b\nboat,2,c,d")
                .run();
        route.feed(route.out("unmatched")).run();

        assertThat(route.lines("unmatched"))
                .singleElement()
                .asString()
                .contains("'__record':'c','__reason':'d','_record':2");
    }

    @ParameterizedTest
    @EnumSource
    void aRefusedGraphRecordIsKeyedAnewOnceMended(Kept kept) {
        try (StandInDatabase database = new StandInDatabase()) {
            Stage put = database.put(Fleet.MANIFEST)
                    .set("Missing Endpoint", "reject")
                    .feed(Fleet.objects())
                    .feed(Fleet.mapped("relations.csv", Fleet.RELATIONS.replace("vehicle,5", "vehicle,55")))
                    .run();
            MockFlowFile refused = put.only("rejected");
            refused.assertAttributeEquals("filename", "relations.csv.refused.jsonl");

            put.feed(Stage.text(refused).replace("\"id\":\"55\"", "\"id\":\"5\""), kept.of(refused))
                    .run()
                    .withoutFaults();
            put.feed(Fleet.relations()).run();

            assertThat(database.graph()).isEqualTo(Fleet.GRAPH);
        }
    }
}
