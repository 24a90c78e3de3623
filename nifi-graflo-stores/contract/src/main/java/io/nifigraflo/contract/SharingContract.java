package io.nifigraflo.contract;

import static io.nifigraflo.contract.SampleGraph.city;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.parallelEdge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.contract.SampleGraph.tag;
import static io.nifigraflo.store.OnExisting.KEEP;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.nifi.components.ConfigVerificationResult;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;

/** How a store is opened, and shared by several writers. */
public interface SharingContract extends StoreUnderTest {
    int WRITERS = 8;

    @Test
    default void verificationPassesBeforeAndAfterTheFirstWrite() throws Exception {
        List<ConfigVerificationResult> before = service().verify(SampleGraph.SCHEMA);
        open().writeVertices(people(3), UPDATE);
        List<ConfigVerificationResult> after = service().verify(SampleGraph.SCHEMA);

        for (List<ConfigVerificationResult> steps : List.of(before, after)) {
            assertThat(steps)
                    .isNotEmpty()
                    .noneMatch(step -> step.getOutcome() == ConfigVerificationResult.Outcome.FAILED);
        }
        assertThat(storedVertices("person")).containsExactlyInAnyOrderElementsOf(people(3));
    }

    @Test
    default void theLocationIsAUriWithoutCredentials() throws Exception {
        URI location = URI.create(open().location());

        assertThat(location.getScheme()).isNotEmpty();
        assertThat(location.getUserInfo()).isNull();
    }

    @Test
    default void openingWithAnotherSchemaDropsNothing() throws Exception {
        Vertex ann = person("ann");
        GraphStore store = open();
        store.writeVertices(List.of(ann), UPDATE);
        store.writeEdges(List.of(edge(ann, "knows", ann)), UPDATE);
        GraphSchema onlyCities = new GraphSchema(
                SampleGraph.SCHEMA.name(), SampleGraph.SCHEMA.vertexTypes().subList(1, 2), List.of());

        service().open(onlyCities).writeVertices(List.of(city("NO", "Oslo")), UPDATE);

        assertThat(storedVertices("person")).containsExactly(ann);
        assertThat(storedVertices("city")).containsExactly(city("NO", "Oslo"));
        assertThat(storedEdges()).containsExactly(edge(ann, "knows", ann));
    }

    @Test
    default void writersMayRaceToOpenAndToAddUndeclaredEdges() throws Exception {
        List<Vertex> ends = List.of(person("ann"), city("NO", "Oslo"), tag("cold"));
        List<Edge> edges = IntStream.range(0, WRITERS)
                .mapToObj(i -> edge(ends.get(i / 3), "new" + i % 2, ends.get(i % 3)))
                .toList();

        together(writer -> {
            GraphStore store = open();
            assertThat(store.writeVertices(ends, KEEP)).isEmpty();
            assertThat(store.writeEdges(List.of(edges.get(writer)), UPDATE)).isEmpty();
        });

        assertThat(storedVertices("person")).hasSize(1);
        assertThat(storedEdges()).containsExactlyInAnyOrderElementsOf(edges);
    }

    @Test
    default void concurrentWritersOfTheSameElementsLoseAndDoubleNothing() throws Exception {
        GraphStore store = open();
        List<Vertex> people = people(100);
        Vertex hub = people.getFirst();

        together(writer -> {
            List<Vertex> vertices = new ArrayList<>();
            List<Edge> edges = new ArrayList<>();
            for (Vertex vertex : people) {
                vertices.add(person(vertex.key(), "seen by " + writer, true));
                edges.add(edge(vertex, "knows", hub));
                edges.add(parallelEdge(1 + writer, vertex, "knows", hub));
            }
            Collections.shuffle(vertices, new Random(writer));
            assertThat(store.writeVertices(vertices, UPDATE)).isEmpty();
            assertThat(store.writeEdges(edges, UPDATE)).isEmpty();
        });

        assertThat(storedVertices("person"))
                .hasSize(100)
                .allMatch(vertex -> vertex.properties().toMap().size() == 1 + WRITERS);
        assertThat(storedEdges()).hasSize(100 * (1 + WRITERS)).doesNotHaveDuplicates();
    }

    /** Starts all writers at the same moment, and fails if any of them does. */
    static void together(ThrowingConsumer<Integer> writer) throws Exception {
        CyclicBarrier start = new CyclicBarrier(WRITERS);
        try (ExecutorService threads = Executors.newFixedThreadPool(WRITERS)) {
            List<Future<?>> running = new ArrayList<>();
            for (int i = 0; i < WRITERS; i++) {
                int number = i;
                running.add(threads.submit(() -> {
                    start.await();
                    writer.accept(number);
                    return number;
                }));
            }
            for (Future<?> result : running) {
                result.get();
            }
        }
    }
}
