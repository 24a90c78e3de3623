package io.nifigraflo.store.neo4j;

import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.fields;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The store guesses from one transaction whether the next holds new elements. No wrong guess may show in the graph. */
@Tag("slow")
@Timeout(240)
class GuessesTest {
    private static final int RUN = 100;

    private final Neo4jServer server = Neo4jServer.shared().empty();

    @AutoClose
    private final Service service = new Service(server.url()).with("Elements Per Transaction", "" + RUN);

    private static List<Vertex> run(int first, Object... namesAndValues) {
        return IntStream.range(first, first + RUN)
                .mapToObj(i -> person("p" + i, namesAndValues))
                .toList();
    }

    private static List<Edge> loops(List<Vertex> people, Object... namesAndValues) {
        return people.stream()
                .map(person -> edge(person, "knows", person, namesAndValues))
                .toList();
    }

    private static void write(GraphStore store, List<Vertex> people) throws StoreException {
        assertThat(store.writeVertices(people, UPDATE)).isEmpty();
        assertThat(store.writeEdges(loops(people), UPDATE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void newStoredAndMixedRunsInAnyOrderGiveWhatAMapWould(OnExisting onExisting) throws Exception {
        GraphStore store = service.open();
        Map<Object, Map<String, Object>> expected = new HashMap<>();
        long round = 0;
        // Each of the three sorts follows each.
        for (int first : List.of(0, 100, 200, 0, 100, 300, 399, 50, 450, 549, 700, 601)) {
            Object[] values = {"v" + round % 3, round++};
            List<Vertex> people = run(first, values);

            assertThat(store.writeVertices(people, onExisting)).isEmpty();
            assertThat(store.writeEdges(loops(people, values), onExisting)).isEmpty();

            people.forEach(person ->
                    expected.merge(person.key(), fields(values).toMap(), (before, now) -> switch (onExisting) {
                        case KEEP -> before;
                        case REPLACE -> now;
                        case UPDATE ->
                            Fields.of(before).updatedWith(Fields.of(now)).toMap();
                    }));
            assertThat(values("MATCH (x:person) RETURN x.id, x")).isEqualTo(expected);
            assertThat(values("MATCH (n)-[x:knows]->(n) RETURN n.id, x")).isEqualTo(expected);
        }
    }

    /** Fails if an id comes twice. */
    private Map<Object, Map<String, Object>> values(String query) {
        return server.run(query).stream().collect(toMap(row -> row.get(0).asObject(), row -> {
            Map<String, Object> values = new HashMap<>(row.get(1).asMap());
            values.keySet().removeAll(List.of("_key", "id"));
            return values;
        }));
    }

    @Test
    void anotherToolsElementsAreNotDoubledAmongNewOnes() throws Exception {
        GraphStore store = service.open();
        write(store, run(0));
        server.run("CREATE (:person {id: 'p107'})");
        assertThat(store.writeVertices(run(100), UPDATE))
                .extracting(Refusal::position)
                .containsExactly(7);

        store.writeVertices(run(200), UPDATE);
        server.run("MATCH (n:person {id: 'p209'}) CREATE (n)-[:knows]->(n)");
        assertThat(store.writeEdges(loops(run(200)), UPDATE))
                .extracting(Refusal::position)
                .containsExactly(9);

        assertThat(server.ask("MATCH (n:person) RETURN count(n)").asInt()).isEqualTo(3 * RUN);
        assertThat(server.ask("MATCH ()-[e]->() RETURN count(e)").asInt()).isEqualTo(2 * RUN);
    }

    @Test
    void nothingIsDoubledAfterTheConstraintsHaveBeenDropped() throws Exception {
        GraphStore store = service.open();
        assertThat(store.writeVertices(run(0), UPDATE)).isEmpty();
        server.column("SHOW CONSTRAINTS YIELD name, labelsOrTypes WHERE labelsOrTypes = ['person'] RETURN name")
                .forEach(name -> server.run("DROP CONSTRAINT `" + name + "`"));

        assertThat(store.writeVertices(run(0), UPDATE)).isEmpty();

        assertThat(server.ask("MATCH (n:person) RETURN count(n)").asInt()).isEqualTo(RUN);
    }

    @Test
    void theFirstTakesAUniqueValueAlsoIfItIsNewAmongStoredOnes() throws Exception {
        GraphStore store = service.open();
        store.writeVertices(run(0), UPDATE);
        store.writeVertices(run(0), UPDATE);
        List<Vertex> people = new ArrayList<>(run(0));
        people.set(0, person("new", "email", "a@example.org"));
        people.set(1, person("p1", "email", "a@example.org"));

        assertThat(store.writeVertices(people, UPDATE))
                .extracting(Refusal::position)
                .containsExactly(1);
    }

    @Test
    void aNewEdgeWhoseEndHasGoneIsNotLostInSilence() throws Exception {
        GraphStore store = service.open();
        write(store, run(0));
        store.writeVertices(run(100), UPDATE);
        server.run("MATCH (n:person {id: 'p150'}) DELETE n");

        assertThatThrownBy(() -> store.writeEdges(loops(run(100)), UPDATE)).hasMessageContaining("removed meanwhile");
    }
}
