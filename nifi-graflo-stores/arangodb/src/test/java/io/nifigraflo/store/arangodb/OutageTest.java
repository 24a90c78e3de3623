package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.contract.SampleGraph.tag;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException.Kind;
import io.nifigraflo.testkit.ArangoStandIn;
import io.nifigraflo.testkit.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutageTest extends StandInFixture {

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aFaultIsAnOutageAndTheRetryGivesTheCleanGraph(Fault fault) throws Exception {
        List<Vertex> people = people(50);
        service.set(ArangoProperties.DOCUMENTS_PER_REQUEST, "10");
        if (fault == Fault.NO_ANSWER) {
            service.set(ArangoProperties.TIMEOUT, "2 sec");
        }
        GraphStore store = service.open();
        server.passWrites(2);
        server.failWrites(fault, 1000);

        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people, UPDATE))
                .hasMessageStartingWith("Could not write to the collection \"person\"");
        server.clearFaults();

        assertThat(store.writeVertices(people, UPDATE)).isEmpty();
        assertThat(storedPeople())
                .hasSize(50)
                .allSatisfy((key, document) -> assertThat(document)
                        .hasToString(json("{'_key':'%s','id':'%s'}").formatted(key, key)));
    }

    @Test
    void enablingNeedsNoServerAndARestartNeedsNoReopening() throws Exception {
        server.stop();
        service.enabled();
        assertFails(Kind.UNAVAILABLE, service::open).hasMessageContaining(server.url());
        server.restart();
        GraphStore store = service.open();
        store.writeVertices(List.of(person("a")), UPDATE);

        server.stop();
        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(List.of(person("b")), UPDATE));
        server.restart();
        store.writeVertices(List.of(person("b")), UPDATE);

        assertThat(storedPeople()).containsOnlyKeys("a", "b");
    }

    @Test
    void failsOverWhenTheFirstHostIsDownAndBackWhenTheSecondIs() throws Exception {
        try (ArangoStandIn second = server.startAnotherHost()) {
            server.stop();
            GraphStore store = service.set(ArangoProperties.HOSTS, server.url() + ", " + second.url())
                    .set(ArangoProperties.DOCUMENTS_PER_REQUEST, "10")
                    .open();
            assertThat(store.location()).isEqualTo(second.url() + "/_db/graph");

            server.restart();
            second.stop();

            assertThat(store.writeVertices(people(200), UPDATE)).isEmpty();
            assertThat(storedPeople()).hasSize(200);
            assertThat(store.location()).isEqualTo(server.url() + "/_db/graph");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CUT_AFTER_WRITE", "NO_ANSWER", "SERVICE_UNAVAILABLE", "BAD_GATEWAY"})
    void aWriteThatOneHostFailsGoesToTheNext(Fault fault) throws Exception {
        try (ArangoStandIn second = server.startAnotherHost()) {
            GraphStore store = service.set(ArangoProperties.HOSTS, server.url() + "," + second.url())
                    .set(ArangoProperties.TIMEOUT, "2 sec")
                    .open();
            server.failWrites(fault, 1000);

            assertThat(store.writeVertices(people(5), UPDATE)).isEmpty();

            assertThat(storedPeople()).hasSize(5);
            assertThat(second.writeRequests()).isOne();
        }
    }

    @Test
    void aFailedWriteReturnsOnlyWhenAllItsRequestsHaveEnded() throws Exception {
        GraphStore store =
                service.set(ArangoProperties.DOCUMENTS_PER_REQUEST, "10").open();
        server.delayWrites(Duration.ofMillis(300));
        server.passWrites(3);
        server.failWrites(Fault.READ_ONLY, 1);

        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people(1000), UPDATE));

        assertThat(server.writesInFlight()).isZero();
        assertThat(storedPeople().size()).isBetween(30, 500);
    }

    @Test
    void aDroppedDatabaseIsCreatedAgainForTheRetry() throws Exception {
        Vertex cold = tag("cold");
        GraphStore store = service.open();
        store.writeVertices(List.of(cold), UPDATE);
        store.writeEdges(List.of(edge(cold, "is", cold)), UPDATE);
        Map<String, Map<String, JsonNode>> before = server.snapshot(DATABASE);
        server.dropDatabase(DATABASE);

        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(List.of(cold), UPDATE));
        store.writeVertices(List.of(cold), UPDATE);
        store.writeEdges(List.of(edge(cold, "is", cold)), UPDATE);

        assertThat(server.snapshot(DATABASE)).isEqualTo(before);
    }

    @Test
    void disablingEndsItsThreadsAndItsStores() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        GraphStore store =
                service.set(ArangoProperties.DOCUMENTS_PER_REQUEST, "10").open();
        store.writeVertices(people(200), UPDATE);
        List<Thread> started = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .filter(thread -> !thread.getName().matches("stand-in-.*|ForkJoinPool.*|CompletableFuture.*"))
                .toList();

        service.close();

        assertThat(started).isNotEmpty();
        for (Thread thread : started) {
            assertThat(thread.join(Duration.ofSeconds(20))).as(thread.getName()).isTrue();
        }
        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people(1), UPDATE))
                .hasMessageContaining("disabled");
        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people(200), UPDATE))
                .hasMessageContaining("disabled");
    }
}
