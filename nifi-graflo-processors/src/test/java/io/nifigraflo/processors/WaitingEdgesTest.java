package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An edge that waited for its ends ends up as if it had been written when it arrived. */
class WaitingEdgesTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: ferries}
              graph:
                vertex_config:
                  vertices:
                    - {name: port, identity: [id], properties: [code], secondary_identities: [code]}
                edge_config:
                  edges:
                    - {source: port, target: port, relation: ferry, properties: [fare, ship], identities: [[source, target]]}
            ingestion_model:
              edges_on_duplicate: upsert
              resources: []
            """;
    private static final String[] PORTS = {"{'_type':'port','id':'x','code':'EXE'}", "{'_type':'port','id':'y'}"};
    private static final String BY_KEY = "{'_type':'port','id':'x'}";
    private static final String BY_CODE = "{'_lookup':{'types':['port'],'fields':['code']},'code':'EXE'}";

    private static String ferry(String source, String properties) {
        return "{'_relation':'ferry','_source':" + source + ",'_target':{'_type':'port','id':'y'}," + properties + "}";
    }

    private static List<MockFlowFile> waiting(Stage put, String... records) {
        List<MockFlowFile> waiting = put.feedRecords(records).run().out("retry");
        assertThat(waiting).hasSize(1);
        return waiting;
    }

    @ParameterizedTest
    @EnumSource
    void itFillsOnlyWhatALaterVersionLacks(Database.Kind kind) {
        try (Database database = kind.create()) {
            Stage put = database.put(MANIFEST).set("Missing Endpoint", "wait");
            List<MockFlowFile> old = waiting(put, ferry(BY_KEY, "'fare':'old','ship':'Swift'"));
            assertThat(put.bulletins()).singleElement().asString().contains("edges wait on retry", "id \"x\"");

            put.feedRecords(PORTS)
                    .feedRecords(ferry(BY_KEY, "'fare':'new'"))
                    .run()
                    .withoutFaults();
            // As after a restart: only the store knows what has been written meanwhile.
            put.set("Batch Size", "500").feed(old).run().withoutFaults();

            assertThat(database.edges()).containsExactly("port/x -ferry-> port/y {'fare':'new','ship':'Swift'}");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoThatWaitTheLaterWinsWhicheverReturnsFirst(boolean olderFirst) {
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage put = database.put(MANIFEST).set("Missing Endpoint", "wait");
            List<MockFlowFile> older = waiting(put, ferry(BY_CODE, "'fare':'old'"));
            List<MockFlowFile> newer = waiting(put, ferry(BY_KEY, "'fare':'new'"));
            put.feedRecords(PORTS).run();

            put.feed(olderFirst ? older : newer).run().withoutFaults();
            put.feed(olderFirst ? newer : older).run().withoutFaults();

            assertThat(database.edges()).containsExactly("port/x -ferry-> port/y {'fare':'new'}");
        }
    }

    @Test
    void itStillReplacesAnEarlierVersionButNotALaterRowOfItsOwnFile() {
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage put = database.put(MANIFEST)
                    .feedRecords(ferry(BY_KEY, "'fare':'first','ship':'first'"))
                    .run();
            List<MockFlowFile> second =
                    waiting(put, ferry(BY_CODE, "'fare':'second','ship':'second'"), ferry(BY_KEY, "'fare':'third'"));

            put.feedRecords(PORTS).run().feed(second).run().withoutFaults();

            assertThat(database.edges()).containsExactly("port/x -ferry-> port/y {'fare':'third','ship':'second'}");
        }
    }

    @ParameterizedTest
    @EnumSource
    void whereTheFirstStaysItTakesThePlaceOfALaterOne(Database.Kind kind) {
        try (Database database = kind.create()) {
            Stage put = database.put(MANIFEST.replace("upsert", "ignore"));
            List<MockFlowFile> first = waiting(put, ferry(BY_CODE, "'fare':'first'"));
            List<MockFlowFile> second = waiting(put, ferry(BY_CODE, "'fare':'second'"));
            put.feedRecords(PORTS)
                    .feedRecords(ferry(BY_KEY, "'fare':'third','ship':'Swift'"))
                    .run();

            put.feed(first).run().feed(second).run().withoutFaults();

            assertThat(database.edges()).containsExactly("port/x -ferry-> port/y {'fare':'first'}");
        }
    }

    @Test
    void whereTheFirstStaysItLeavesAnEarlierOneAlone() {
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage put = database.put(MANIFEST.replace("upsert", "ignore"))
                    .feedRecords(ferry(BY_KEY, "'fare':'first'"))
                    .run();
            List<MockFlowFile> second = waiting(put, ferry(BY_CODE, "'fare':'second'"));
            put.feedRecords(PORTS).feedRecords(ferry(BY_KEY, "'fare':'third'")).run();

            put.feed(second).run().withoutFaults();

            assertThat(database.edges()).containsExactly("port/x -ferry-> port/y {'fare':'first'}");
        }
    }
}
