package io.nifigraflo.store.embedded;

import static io.nifigraflo.contract.SampleGraph.SCHEMA;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.arcadedb.database.Database;
import com.arcadedb.database.DatabaseInternal;
import com.arcadedb.graph.Vertex.DIRECTION;
import com.arcadedb.graph.VertexInternal;
import com.arcadedb.query.sql.executor.Result;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two hubs, one too large to be linked in one go, a loop, and vertices with few edges. Half the edges join lists that an earlier writer began. */
@Tag("slow")
class EdgeLinksTest {
    private static final List<Vertex> PEOPLE = people(14_000);
    private static final List<Edge> EDGES = IntStream.range(0, PEOPLE.size())
            .boxed()
            .flatMap(i -> Stream.of(
                    edge(PEOPLE.get(0), "knows", PEOPLE.get(i)), edge(PEOPLE.get(i), "likes", PEOPLE.get(i % 2))))
            .toList();

    @TempDir
    Path graph;

    private Path list;
    private byte[] listed;

    @BeforeEach
    void write() throws Exception {
        list = graph.resolve("unlinked-edges");
        try (EmbeddedDatabase database = new EmbeddedDatabase(graph, false)) {
            GraphStore store = database.open(SCHEMA);
            store.writeVertices(PEOPLE, UPDATE);
            store.writeEdges(EDGES.subList(0, EDGES.size() / 2), UPDATE);
        }
        try (EmbeddedDatabase database = new EmbeddedDatabase(graph, false)) {
            database.open(SCHEMA).writeEdges(EDGES, UPDATE);
            listed = Files.readAllBytes(list);
        }
    }

    @Test
    void aClosedGraphListsEachEdgeAtBothEnds() throws Exception {
        assertThatEachEdgeIsLinkedOnce();
    }

    @Test
    void aWriterThatDiedAfterLinkingOrWhileListingDoublesNothing() throws Exception {
        byte[] neverCommitted = ByteBuffer.allocate(Long.BYTES)
                .putLong(ByteBuffer.wrap(listed).getLong() + 1_000_000)
                .array();
        Files.write(list, listed);
        Files.write(list, neverCommitted, StandardOpenOption.APPEND);
        Files.write(list, new byte[Long.BYTES + 3], StandardOpenOption.APPEND);

        EmbeddedGraph.openReadOnly(graph).close();

        assertThatEachEdgeIsLinkedOnce();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theNextReaderOrWriterLinksWhatADeadWriterLeft(boolean reader) throws Exception {
        try (Database database = Engine.GRAPH.openToWrite(graph, false)) {
            database.transaction(() -> {
                ByteBuffer places = ByteBuffer.wrap(listed);
                for (int i = 0; places.hasRemaining(); i++) {
                    com.arcadedb.graph.Edge edge = database.lookupByRID(Places.record(places.getLong()), true)
                            .asEdge();
                    unlink(database, edge, DIRECTION.IN);
                    if (i % 2 == 0) {
                        unlink(database, edge, DIRECTION.OUT);
                    }
                }
            });
        }
        assertThat(linked(DIRECTION.IN)).hasSize(EDGES.size() / 2);
        Files.write(list, listed);

        if (reader) {
            EmbeddedGraph.openReadOnly(graph).close();
        } else {
            try (EmbeddedDatabase database = new EmbeddedDatabase(graph, false)) {
                database.open(SCHEMA);
            }
        }

        assertThatEachEdgeIsLinkedOnce();
    }

    private static void unlink(Database database, com.arcadedb.graph.Edge edge, DIRECTION direction) {
        ((DatabaseInternal) database)
                .getGraphEngine()
                .getEdgeHeadChunkForWrite((VertexInternal) edge.getVertex(direction), direction)
                .removeEdge(edge);
    }

    private void assertThatEachEdgeIsLinkedOnce() throws Exception {
        List<String> expected = EDGES.stream()
                .map(edge -> edge.source().key() + " " + edge.key() + " "
                        + edge.target().key())
                .sorted()
                .toList();
        assertThat(list).doesNotExist();
        assertThat(linked(DIRECTION.OUT)).isEqualTo(expected);
        assertThat(linked(DIRECTION.IN)).isEqualTo(expected);
        try (Database database = Engine.GRAPH.openToWrite(graph, false)) {
            Result check = database.command("sql", "CHECK DATABASE").next();
            assertThat(check.<Collection<?>>getProperty("warnings")).isEmpty();
            assertThat(check.<Number>getProperty("totalActiveEdges").intValue()).isEqualTo(EDGES.size());
        }
    }

    /** The edges that are found by going from each vertex in one direction. */
    private List<String> linked(DIRECTION direction) {
        List<String> found = new ArrayList<>();
        try (Database database = Engine.GRAPH.openToRead(graph)) {
            database.iterateType("person", false).forEachRemaining(person -> {
                for (com.arcadedb.graph.Edge edge : person.asVertex().getEdges(direction)) {
                    assertThat(edge.getVertex(direction).getIdentity()).isEqualTo(person.getIdentity());
                    found.add(edge.getOutVertex().get("_key") + " " + edge.get("_key") + " "
                            + edge.getInVertex().get("_key"));
                }
            });
        }
        return found.stream().sorted().toList();
    }
}
