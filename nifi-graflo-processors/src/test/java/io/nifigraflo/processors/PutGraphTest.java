package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Attributes;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PutGraphTest {
    private static final String OWNS =
            "{'_relation':'owns','_source':{'_type':'person','id':'007'},'_target':{'_type':'vehicle','id':'5'},'since':%s}";

    @AutoClose
    private final StandInDatabase standIn = new StandInDatabase();

    @ParameterizedTest
    @EnumSource
    void edgesMayComeFirstAndAReplayChangesNothing(Database.Kind kind) {
        try (Database database = kind.create()) {
            Stage put = database.put(Fleet.MANIFEST);
            put.feed(Fleet.relations()).run().withoutFaults();
            put.feed(Fleet.objects()).run().withoutFaults();
            put.feed(Fleet.objects()).feed(Fleet.relations()).run().withoutFaults();

            assertThat(database.graph()).isEqualTo(Fleet.GRAPH);
        }
    }

    @Test
    void reportsWhatItWrote() {
        Stage put = standIn.put(Fleet.MANIFEST)
                .feed(Fleet.objects())
                .feed(Fleet.relations())
                .run();

        assertThat(put.out("success"))
                .extracting(flowFile -> flowFile.getAttribute(Attributes.WRITTEN))
                .containsExactly("2", "1", "1", "1", "1");
        assertThat(put.runner().getCounterValue("Vertices written: person")).isEqualTo(2);
        assertThat(put.runner().getCounterValue("Edges written: owns")).isEqualTo(1);
        assertThat(put.runner().getProvenanceEvents()).hasSize(5).allSatisfy(event -> {
            assertThat(event.getEventType()).isEqualTo(ProvenanceEventType.SEND);
            assertThat(event.getTransitUri()).startsWith(standIn.server.url());
        });
        assertThat(put.bulletins()).isEmpty();
    }

    @Test
    void isInvalidWithAStoreThatForbidsATypesNameButNotWithAnother() {
        String manifest = Fleet.MANIFEST.replace("vehicle", "1st");

        assertThat(standIn.put(manifest).validationErrors())
                .singleElement()
                .asString()
                .contains("\"1st\" is not one that ArangoDB allows");
        try (Database folder = new EmbeddedFolder()) {
            assertThat(folder.put(manifest).validationErrors()).isEmpty();
        }
    }

    @Test
    void verifiesWithoutWriting() {
        assertThat(standIn.put(Fleet.MANIFEST).verify())
                .hasSizeGreaterThan(2)
                .noneMatch(step -> step.startsWith("FAILED"));
        assertThat(standIn.server.databases()).containsExactly("_system");

        standIn.server.stop();
        assertThat(standIn.put(Fleet.MANIFEST).verify()).anyMatch(step -> step.startsWith("FAILED"));
    }

    @Test
    void handMadeRecordsGetTheMappersKeysAndTypes() {
        standIn.put(Fleet.MANIFEST)
                .feed(Fleet.objects())
                .feed(Fleet.relations())
                .feedRecords("{'_type':' Person','id':'007','age':'41'}", OWNS.formatted("'2021'"))
                .feed("edges.csv", """
                        _relation,_source._type,_source.id,_target._type,_target.id,since
                        visits,person,7,building,9,
                        """)
                .run()
                .withoutFaults();

        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @ParameterizedTest
    @CsvSource({"upsert, 1, 2023", "upsert, 10, 2023", "ignore, 1, 2021", "ignore, 10, 2021"})
    void edgesOnDuplicatePicksTheEdgeThatStays(String policy, String batchSize, int since) {
        standIn.put(Fleet.MANIFEST.replace("duplicate: upsert", "duplicate: " + policy))
                .set("Batch Size", batchSize)
                .feedRecords(OWNS.formatted(2021), OWNS.formatted(2022), OWNS.formatted(2023), OWNS.formatted("null"))
                .run()
                .withoutFaults();

        assertThat(standIn.edges()).containsExactly("person/007 -owns-> vehicle/5 {'since':" + since + "}");
    }

    @Test
    void batchesSmallFlowFilesAndRoutesEachByItsOwnResult() {
        standIn.server.refuseKey("4321");
        Stage put = standIn.put(Fleet.MANIFEST);
        for (int i = 0; i < 10_000; i++) {
            byte[] record = "{\"_type\":\"person\",\"id\":\"%d\"}".formatted(i).getBytes(StandardCharsets.UTF_8);
            put.feed(i == 77 ? new byte[] {'{', (byte) 0xff, '}'} : record, Map.of("filename", "f" + i));
        }
        put.runner().run(10);

        assertThat(standIn.server.writeRequests()).isLessThanOrEqualTo(200);
        put.only("failure").assertAttributeEquals("filename", "f77");
        put.only("rejected").assertAttributeEquals("filename", "f4321.refused.jsonl");
        assertThat(put.out("success"))
                .hasSize(9_999)
                .filteredOn(
                        flowFile -> flowFile.getAttribute(Attributes.WRITTEN).equals("0"))
                .extracting(flowFile -> flowFile.getAttribute("filename"))
                .containsExactly("f4321");
        assertThat(standIn.graph()).hasSize(9_998);
    }

    @Test
    void aFileThatBreaksOffFailsAloneAndLeavesNoPartialOutput() {
        Stage put = standIn.put(Fleet.MANIFEST)
                .set("Batch Size", "2")
                .feedRecords("{'_type':'vehicle','id':'1'}")
                .feed("cut.json", "[{\"id\":1},{\"id\":2},{\"id\":3},{\"id\"")
                .feedRecords("{'_type':'vehicle','id':'2'}")
                .run();

        put.only("failure").assertAttributeEquals("filename", "cut.json");
        assertThat(put.out("rejected")).isEmpty();
        assertThat(put.out("success")).hasSize(2);
        assertThat(standIn.graph()).containsExactly("vehicle {'id':'1'}", "vehicle {'id':'2'}");
    }
}
