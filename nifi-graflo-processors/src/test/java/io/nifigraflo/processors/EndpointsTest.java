package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Attributes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Ends that are missing, and ends that must be looked up. */
class EndpointsTest {
    private static final String SHARED_ADDRESS = """
            type,id,email
            person,b,desk@example.org
            person,a,desk@example.org
            person,c,c@example.org
            """;

    @AutoClose
    private final StandInDatabase standIn = new StandInDatabase();

    private final Stage put = standIn.put(Fleet.MANIFEST);

    @ParameterizedTest
    @EnumSource
    void waitHoldsBackOnlyTheEdgesThatLackAnEnd(Database.Kind kind) {
        try (Database database = kind.create()) {
            Stage waits = database.put(Fleet.MANIFEST).set("Missing Endpoint", "wait");
            waits.feed(Fleet.objects())
                    .feed(Fleet.mapped("relations.csv", Fleet.RELATIONS + "person,7,owns,vehicle,6,"))
                    .run();

            MockFlowFile waiting = waits.only("retry");
            assertThat(waiting.isPenalized()).isTrue();
            assertThat(waiting.getAttributes())
                    .containsEntry("graflo.retry", "waiting")
                    .containsEntry("record.count", "1");
            assertThat(waits.runner().isYieldCalled()).isFalse();

            waits.feed(List.of(waiting)).run();
            waits.only("retry")
                    .assertAttributeEquals(Attributes.WAITING_SINCE, waiting.getAttribute(Attributes.WAITING_SINCE));

            waits.feed(waits.out("retry"))
                    .feedRecords("{'_type':'vehicle','id':'6'}")
                    .run()
                    .withoutFaults();
            waits.out("success").getFirst().assertAttributeNotExists("graflo.retry");
            assertThat(waits.bulletins()).singleElement().asString().contains("edges wait on retry", "id \"6\"");
            assertThat(database.graph())
                    .containsAll(Fleet.GRAPH)
                    .contains("person/7 -owns-> vehicle/6 {}")
                    .hasSize(8);
        }
    }

    @Test
    void anEdgeIsRejectedOnceTheWaitTimeIsOver() {
        put.set("Missing Endpoint", "wait").set("Wait Time", "${patience} min");
        MockFlowFile edge = Fleet.relations().getFirst();
        String since = Long.toString(
                System.currentTimeMillis() - Duration.ofMinutes(30).toMillis());
        for (String patience : List.of("60", "29", "a few")) {
            put.feed(edge.toByteArray(), Map.of("patience", patience, Attributes.WAITING_SINCE, since));
        }
        put.run();

        put.only("retry").assertAttributeEquals("patience", "60");
        put.only("rejected").assertAttributeEquals("patience", "29");
        put.only("rejected").assertAttributeNotExists(Attributes.WAITING_SINCE);
        assertThat(put.reason("failure")).contains("Wait Time");
    }

    @ParameterizedTest
    @CsvSource({"reject, 10 min", "wait, 0 sec"})
    void rejectsAtOnceAndCreatesNothing(String mode, String waitTime) {
        put.set("Missing Endpoint", mode)
                .set("Wait Time", waitTime)
                .feed(Fleet.relations().subList(0, 1))
                .feedRecords("{'_type':'person','_reference':true,'id':'007'}")
                .run();

        assertThat(put.reason("rejected")).contains("an end of type person that is not stored", "id \"007\"");
        assertThat(standIn.graph()).isEmpty();
    }

    @Test
    void anEndThatItsOwnRecordDescribedIsNeverMissing() {
        Stage build = Stage.edges(Fleet.MANIFEST)
                .feed("owners.csv", "id,name,plate\n1,Ada,5")
                .run();
        put.set("Missing Endpoint", "reject").feedRecords("{'_type':'vehicle','id':'5'}");
        put.feed(build.out("relationship"))
                .run()
                .withoutFaults()
                .feed(build.out("entity"))
                .run();

        assertThat(standIn.graph()).contains("person {'id':'1','name':'Ada'}", "person/1 -owns-> vehicle/5 {}");
    }

    @ParameterizedTest
    @EnumSource
    void aLookedUpEdgeWaitsAndThenIsTheSameEdgeAsAKeyedOne(Database.Kind kind) {
        try (Database database = kind.create()) {
            Stage looks = database.put(Fleet.MANIFEST)
                    .feed(Fleet.mapped("known.csv", "id,plate,since\n007,5,2021\n007,404,2021"))
                    .feed(Fleet.mapped("untyped.csv", "who,what,relation,since\n007,5,owns,2021\n7,9,visits,"))
                    .run();
            assertThat(looks.lines("retry")).hasSize(4);

            looks.feed(Fleet.objects()).feed(looks.out("retry")).run();
            assertThat(looks.reason("retry")).contains("record 2", "id \"404\"");

            looks.feed(Fleet.relations()).run();
            assertThat(database.graph()).isEqualTo(Fleet.GRAPH);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "EMBEDDED, all, a b c,", "STAND_IN, all, a b c,",
        "EMBEDDED, first, a c,", "STAND_IN, first, a c,",
        "STAND_IN, skip, c, so the edge is skipped", "STAND_IN, error, c, where one was needed"
    })
    void onAmbiguousDecidesAmongSeveralMatches(Database.Kind kind, String policy, String owners, String reason) {
        String manifest = Fleet.MANIFEST.replace("on_ambiguous: all", "on_ambiguous: " + policy);
        Stage build = Stage.edges(manifest)
                .feed("objects.csv", SHARED_ADDRESS)
                .feed("mailed.csv", "email,plate\ndesk@example.org,5\nc@example.org,5")
                .run();
        try (Database database = kind.create()) {
            Stage looks = database.put(manifest).feed(build.graphRecords()).run();

            if (reason == null) {
                looks.withoutFaults();
            } else {
                assertThat(looks.reason("rejected")).contains("matches 2 vertices", reason);
            }
            assertThat(database.edges())
                    .isEqualTo(Stream.of(owners.split(" "))
                            .map("person/%s -owns-> vehicle/5 {}"::formatted)
                            .toList());
        }
    }

    @Test
    void deferredLookUpsWaitUntriedWhileOtherEdgesAreWritten() {
        put.set("Defer Look-Ups", "true")
                .feed(Fleet.objects())
                .feed(Fleet.mapped("known.csv", "id,plate\n7,5"))
                .feed(Fleet.relations())
                .run();
        assertThat(put.reason("retry")).contains("deferred");

        put.set("Defer Look-Ups", "false").feed(put.out("retry")).run().withoutFaults();
        assertThat(standIn.edges()).hasSize(3);
    }

    @Test
    void looksUpABatchOfEndsWithAFewRequests() {
        put.feed(Fleet.mapped(
                        "objects.csv",
                        Fleet.table("type,id,email", 2000, i -> "person," + i + ",p" + i + "@example.org")))
                .run();
        int before = standIn.server.requests().size();

        put.feed(Fleet.mapped("mailed.csv", Fleet.table("email,plate", 2000, i -> "p" + i + "@example.org,5")))
                .run()
                .withoutFaults();

        assertThat(standIn.server.requests().size() - before).isLessThan(50);
        assertThat(standIn.edges()).hasSize(2000);
    }
}
