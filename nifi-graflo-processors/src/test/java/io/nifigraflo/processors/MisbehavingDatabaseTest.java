package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.testkit.Access;
import io.nifigraflo.testkit.ArangoStandIn;
import io.nifigraflo.testkit.Fault;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisbehavingDatabaseTest {
    @AutoClose
    private final StandInDatabase standIn = new StandInDatabase();

    private final ArangoStandIn server = standIn.server;

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void eightTasksRaceForTheSchemaTheSameIdsAndOneHub(Database.Kind kind) {
        int edgesPerFile = 12_500;
        List<MockFlowFile> people = Fleet.mapped("objects.csv", Fleet.table("type,id", 100, i -> "person," + i));
        try (Database database = kind.create()) {
            if (database instanceof StandInDatabase contended) {
                contended.server.conflictOn(1.0 / 3);
            }
            Stage put = database.put(Fleet.MANIFEST);
            for (int file = 0; file < 8; file++) {
                int first = file * edgesPerFile;
                String edges = Fleet.table(
                        "source_type,source_id,relation,target_type,target_id,since",
                        edgesPerFile,
                        i -> "person," + i % 100 + ",visits,building,hub," + (first + i));
                // A trigger takes up to 1,000 FlowFiles, so the empty ones leave a share for each task.
                put.feed(people).feed(Fleet.mapped("relations.csv", edges));
                IntStream.range(2, 1000).forEach(i -> put.feedRecords());
            }
            put.runner().setThreadCount(8);
            put.runner().run(8);

            assertThat(put.run().withoutFaults().bulletins()).isEmpty();
            assertThat(put.runner().getCounterValue("Edges written: visits")).isEqualTo(100_000);
            List<String> graph = database.graph();
            assertThat(List.of(graph.size(), Set.copyOf(graph).size())).containsOnly(100 + 1 + 100_000);
        }
    }

    @ParameterizedTest
    @EnumSource
    void afterAnyFaultTheGraphIsThatOfACleanRun(Fault fault) {
        Stage put = standIn.put(Fleet.MANIFEST, Map.of("Timeout", fault == Fault.NO_ANSWER ? "1 sec" : "60 sec"))
                .set("Batch Size", "2")
                .feed(Fleet.objects())
                .feed(Fleet.relations());
        server.passWrites(1);
        server.failWrites(fault, fault == Fault.NO_ANSWER ? 1 : 4);

        assertThat(put.run().withoutFaults().out("success")).hasSize(5);
        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @Test
    void flowFilesStayInTheirQueueUntilTheServerIsBack() {
        Stage put = standIn.put(Fleet.MANIFEST).feed(Fleet.objects()).run();
        server.stop();

        put.feed(Fleet.relations()).trigger();

        assertThat(put.queued()).isEqualTo(2);
        assertThat(put.out("retry", "failure")).isEmpty();
        assertThat(put.runner().isYieldCalled()).isTrue();
        assertThat(put.bulletins()).singleElement().asString().contains("2 FlowFile(s) stay in their queue");
        assertThat(put.runner().getProvenanceEvents()).hasSize(3);

        server.restart();
        put.run().withoutFaults();

        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @Test
    void aFlowFileThatMetAnOutageIsNotOvertaken() {
        Stage put = standIn.put(Fleet.MANIFEST)
                .set("Batch Size", "1")
                .feedRecords("{'_type':'person','id':'1'}", "{'_type':'person','id':'z9','name':'Old'}");
        server.passWrites(1);
        server.failWrites(Fault.READ_ONLY, 1000);
        put.trigger();
        List<MockFlowFile> behindTheNewer = List.copyOf(takeQueue(put));
        server.clearFaults();

        put.feedRecords("{'_type':'person','id':'z9','name':'New'}")
                .feed(behindTheNewer)
                .run()
                .withoutFaults();

        assertThat(standIn.graph()).contains("person {'id':'z9','name':'New'}");
    }

    private static List<MockFlowFile> takeQueue(Stage stage) {
        ProcessSession session = stage.runner().getProcessSessionFactory().createSession();
        List<FlowFile> queued = session.get(100);
        List<MockFlowFile> flowFiles =
                queued.stream().map(MockFlowFile.class::cast).toList();
        session.remove(queued);
        session.commitAsync();
        return flowFiles;
    }

    @ParameterizedTest
    @ValueSource(strings = {"stay in queue", "route to retry"})
    void afterAnOutageInMidFileItGoesOnWhereItStopped(String duringAnOutage) {
        Stage put = standIn.put(Fleet.MANIFEST)
                .set("Batch Size", "2")
                .set("During an Outage", duringAnOutage)
                .feedRecords(
                        "{'_type':'person','id':'1'}", "{'_type':'persn','id':'2'}", "{'_type':'person','id':'3'}");
        server.passWrites(1);
        server.failWrites(Fault.READ_ONLY, 1000);

        put.trigger();

        assertThat(put.values("rejected", "_record")).containsExactly(2L);
        assertThat(put.out("success")).isEmpty();
        assertThat(put.out("retry").size() + put.queued()).isOne();

        server.clearFaults();
        int writes = server.writeRequests();
        put.feed(put.out("retry")).run().withoutFaults();

        put.only("success").assertAttributeEquals("graflo.written", "2");
        put.only("success").assertAttributeNotExists("graflo.resume.after");
        assertThat(server.writeRequests() - writes).isOne();
        assertThat(put.runner().getCounterValue("Vertices written: person")).isEqualTo(2);
        assertThat(standIn.graph()).containsExactly("person {'id':'1'}", "person {'id':'3'}");
    }

    @Test
    void aFlowFileThatMakesTheProcessorThrowFailsAlone() {
        Stage put = standIn.put(Fleet.MANIFEST)
                .set("Defer Look-Ups", "${literal(1):mod(${divisor:replaceNull('1')}):equals(7)}")
                .feed(Fleet.objects())
                .feed("{\"_type\":\"person\",\"id\":\"8\"}", Map.of("divisor", "0"))
                .feed(Fleet.relations())
                .trigger();

        assertThat(put.reason("failure")).contains("zero");
        assertThat(put.out("success")).hasSize(5);
        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @Test
    void theSecondHostTakesOverFromTheFirst() {
        try (ArangoStandIn first = server.startAnotherHost()) {
            first.stop();
            standIn.put(Fleet.MANIFEST, Map.of("Hosts", first.url() + "," + server.url()))
                    .feed(Fleet.objects())
                    .feed(Fleet.relations())
                    .run()
                    .withoutFaults();
        }
        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @ParameterizedTest
    @CsvSource({"another, ROOT, password", "s3cret-word, READ_WRITE, create the collection"})
    void deniedAccessKeepsTheDataYieldsAndSaysWhy(String password, Access access, String reason) {
        server.createDatabase(StandInDatabase.NAME);
        server.addUser("loader", password, access);
        Stage put = standIn.put(Fleet.MANIFEST, Map.of("User", "loader", "Password", "s3cret-word"))
                .feed(Fleet.objects())
                .feed(Fleet.relations())
                .trigger();

        assertThat(put.queued()).isEqualTo(5);
        assertThat(put.bulletins()).singleElement().asString().contains(reason).doesNotContain("s3cret");
        assertThat(put.runner().isYieldCalled()).isTrue();

        server.addUser("loader", "s3cret-word", Access.ADMINISTRATE);
        put.run().withoutFaults();

        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"type\":3", "\"shardKeys\":[\"region\"]", "\"isSmart\":true"})
    void anUnsuitableCollectionIsRefusedByName(String property) {
        server.createCollection(StandInDatabase.NAME, "{\"name\":\"vehicle\"," + property + "}");
        Stage put = standIn.put(Fleet.MANIFEST)
                .feed("{\"_type\":\"person\",\"id\":1}", Map.of("graflo.retry", "unavailable"))
                .run();

        assertThat(put.reason("failure")).contains("\"vehicle\"");
        put.only("failure").assertAttributeNotExists("graflo.retry");
        assertThat(server.writeRequests()).isZero();
    }

    @Test
    void oneRefusedDocumentInAThousandIsRejectedAndNotRetried() {
        server.refuseKey("500");
        Stage put = standIn.put(Fleet.MANIFEST)
                .feed(Fleet.mapped("objects.csv", Fleet.table("type,id", 1000, i -> "person," + i)))
                .run();

        assertThat(put.values("rejected", "id")).containsExactly("500");
        put.only("success").assertAttributeEquals("graflo.written", "999");
        assertThat(server.writeRequests()).isEqualTo(1);
        assertThat(put.runner().isYieldCalled()).isFalse();
        assertThat(put.bulletins()).singleElement().asString().contains("refused by the database (record 501)");
        assertThat(standIn.graph()).hasSize(999);
    }

    @Test
    void anEdgeToARefusedVertexIsRejectedToo() {
        server.refuseKey("5");
        Stage put = standIn.put(Fleet.MANIFEST)
                .feed(Fleet.objects())
                .feed(Fleet.relations())
                .run();

        assertThat(put.lines("rejected")).hasSize(2);
        assertThat(standIn.edges()).containsExactly("person/7 -visits-> building/9 {}");
    }

    @ParameterizedTest
    @EnumSource
    void ofRecordsForOneVertexOnlyTheOneThatBreaksAUniqueIndexIsRejected(Database.Kind kind) {
        String manifest = Fleet.MANIFEST.replace(
                "ingestion_model:", "  db_profile: {vertex_indexes: {person: [{fields: [name]}]}}\ningestion_model:");
        try (Database database = kind.create()) {
            Stage put = database.put(manifest)
                    .feedRecords("{'_type':'person','id':'1','name':'Ada'}")
                    .run();
            put.feedRecords("{'_type':'person','id':'2','age':30}", "{'_type':'person','id':'2','name':'Ada'}")
                    .run();

            assertThat(put.values("rejected", "_record")).containsExactly(2L);
            assertThat(database.graph())
                    .containsExactly("person {'age':30,'id':'2'}", "person {'id':'1','name':'Ada'}");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLastOfAHundredFlipsStands(Database.Kind kind) {
        String flips =
                Fleet.table("type,id,name", 1100, i -> "person," + i % 11 + "," + (i / 11 % 2 == 0 ? "off" : "on"));
        try (Database database = kind.create()) {
            if (database instanceof StandInDatabase contended) {
                contended.server.conflictOn(1.0 / 3);
            }
            database.put(Fleet.MANIFEST)
                    .set("Batch Size", "37")
                    .feed(Fleet.mapped("objects.csv", flips))
                    .run()
                    .withoutFaults();

            assertThat(database.graph()).hasSize(11).allMatch(vertex -> vertex.endsWith("'name':'on'}"));
        }
    }

    @Test
    void aDroppedDatabaseIsCreatedAgain() {
        Stage put = standIn.put(Fleet.MANIFEST).feed(Fleet.objects()).run();
        server.dropDatabase(StandInDatabase.NAME);

        put.feed(Fleet.objects()).feed(Fleet.relations()).run();

        assertThat(standIn.graph()).isEqualTo(Fleet.GRAPH);
    }
}
