package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.city;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.parallelEdge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.GraphStoreService;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException.Kind;
import io.nifigraflo.testkit.Fault;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WritingTest extends StandInFixture {

    @Test
    void storesTheDocumentsOfFormatOne() throws Exception {
        Vertex ann = person(
                "a b", "_id", "x", "_id_", "y", "relation", "z", "big", new BigDecimal("2.1457000101005334643E+25"));
        Vertex oslo = city("NO", "Oslo");
        Edge edge = edge(ann, "lives_in", oslo, "relation", "tenant", "none", null);
        GraphStore store = service.open();

        store.writeVertices(List.of(ann, oslo), UPDATE);
        store.writeEdges(List.of(edge), UPDATE);

        assertThat(storedPeople().get("a=20b"))
                .hasToString(
                        json(
                                "{'_key':'a=20b','id':'a b','_id_':'x','_id__':'y','relation':'z','big':'21457000101005334643000000'}"));
        assertThat(server.documents(DATABASE, "person_cities_edges").get(edge.key()))
                .hasToString(
                        json(
                                "{'_key':'" + edge.key()
                                        + "','_from':'person/a=20b','_to':'cities/NO,Oslo','relation':'lives_in','relation_':'tenant'}"));
    }

    @Test
    void syncsToDiskByDefault() throws Exception {
        service.open().writeVertices(people(2), UPDATE);
        assertThat(server.requests().getLast()).contains("waitForSync=true");
        service.close();

        service.set(ArangoProperties.SYNC_TO_DISK, "false").open().writeVertices(people(2), UPDATE);
        assertThat(server.requests().getLast()).contains("waitForSync=false");
    }

    @Test
    void splitsAWriteAndKeepsToTheConcurrencyLimit() throws Exception {
        GraphStore store = service.set(ArangoProperties.DOCUMENTS_PER_REQUEST, "10")
                .set(ArangoProperties.CONCURRENT_REQUESTS, "3")
                .open();
        server.delayWrites(Duration.ofMillis(150));

        store.writeVertices(people(95), UPDATE);

        assertThat(server.writeRequests()).isEqualTo(10);
        assertThat(server.mostWritesInFlight()).isBetween(2, 3);
    }

    @Test
    void largeDocumentsEndARequestEarly() throws Exception {
        String megabyte = "x".repeat(1_100_000);

        service.open()
                .writeVertices(
                        IntStream.range(0, 9)
                                .mapToObj(i -> person("p" + i, "text", megabyte))
                                .toList(),
                        UPDATE);

        assertThat(server.writeRequests()).isEqualTo(3);
        assertThat(storedPeople()).hasSize(9);
    }

    @Test
    void aRefusedDocumentIsNotSentAgain() throws Exception {
        server.refuseKey("p617");

        List<Refusal> refusals = service.open().writeVertices(people(1000), UPDATE);

        assertThat(refusals)
                .containsExactly(new Refusal(
                        617, "Could not write to the collection \"person\": error 1620 (Schema validation failed)"));
        assertThat(storedPeople()).hasSize(999);
        assertThat(server.writeRequests()).isOne();
    }

    @Test
    void aDocumentThatSpoilsItsWholeRequestIsFoundAndRefused() throws Exception {
        List<Vertex> people = new ArrayList<>(people(100));
        people.set(41, person("p41", "name", "half a pair: " + Character.MIN_HIGH_SURROGATE));

        assertThat(service.open().writeVertices(people, UPDATE))
                .extracting(Refusal::position)
                .containsExactly(41);

        assertThat(storedPeople()).hasSize(99);
    }

    @Test
    void aRequestOverTheServersLimitIsSentInHalves() throws Exception {
        GraphStore store = service.open();
        server.failWrites(Fault.RESOURCE_LIMIT, 1);

        assertThat(store.writeVertices(people(100), UPDATE)).isEmpty();

        assertThat(storedPeople()).hasSize(100);
        assertThat(server.writeRequests()).isEqualTo(3);
    }

    @Test
    void eightWritersOfTwoServicesPutEdgesOnOneHubThroughConflicts() throws Exception {
        server.conflictOn(1.0 / 3);
        List<Vertex> people = people(100);
        try (ServiceRunner other = new ServiceRunner(server.url());
                ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<GraphStoreService> services = List.of(service.enabled(), other.enabled());
            List<Callable<Boolean>> writers = IntStream.range(0, 8)
                    .<Callable<Boolean>>mapToObj(writer -> () -> {
                        GraphStore store = services.get(writer % 2).open(SampleGraph.SCHEMA);
                        List<Edge> edges = IntStream.range(0, 12_500)
                                .mapToObj(i -> parallelEdge(
                                        writer * 12_500 + i, people.get(i % 100), "knows", people.getFirst()))
                                .toList();
                        return store.writeVertices(people, UPDATE).isEmpty()
                                && store.writeEdges(edges, UPDATE).isEmpty();
                    })
                    .toList();
            for (Future<Boolean> nothingRefused : threads.invokeAll(writers)) {
                assertThat(nothingRefused.get()).isTrue();
            }
        }

        assertThat(storedPeople()).hasSize(100);
        assertThat(server.documents(DATABASE, "person_person_edges").size()).isEqualTo(100_000);
    }

    @Test
    void theLastOfManyFlipsStandsDespiteConflicts() throws Exception {
        GraphStore store =
                service.set(ArangoProperties.DOCUMENTS_PER_REQUEST, "4").open();
        server.conflictOn(1.0 / 3);

        for (long flip = 1; flip <= 100; flip++) {
            Long value = flip;
            store.writeVertices(
                    IntStream.range(0, 11)
                            .mapToObj(i -> person("p" + i, "flip", value))
                            .toList(),
                    UPDATE);

            assertThat(storedPeople().values())
                    .hasSize(11)
                    .allMatch(document -> document.path("flip").asLong() == value);
        }
    }

    @Test
    void endlessContentionIsAnOutageNotARefusal() throws Exception {
        GraphStore store = service.set(ArangoProperties.TIMEOUT, "2 sec").open();
        server.conflictOn(1);

        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people(3), UPDATE))
                .hasMessageContaining("write conflict");
    }
}
