package io.nifigraflo.contract;

import static io.nifigraflo.contract.SampleGraph.city;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.REPLACE;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Refusal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a store replaces an element's properties. */
public interface ReplaceContract extends StoreUnderTest {

    @Test
    default void aReplacedVertexHasExactlyTheWritesPropertiesAndKeepsItsEdges() throws Exception {
        GraphStore store = open();
        Vertex ann = person("ann", "age", 30L, "phone", "1", "@id", "x", "email", "a@x");
        store.writeVertices(List.of(ann), UPDATE);
        store.writeEdges(List.of(edge(ann, "knows", ann)), UPDATE);

        assertThat(store.writeVertices(
                        List.of(person("ann", "age", 31L, "phone", null, "email", "a@x"), person("bo")), REPLACE))
                .isEmpty();

        assertThat(storedVertices("person"))
                .containsExactlyInAnyOrder(person("ann", "age", 31L, "email", "a@x"), person("bo"));
        assertThat(storedEdges()).containsExactly(edge(ann, "knows", ann));
    }

    @Test
    default void aValueThatWasReplacedAwayLeavesItsIndexes() throws Exception {
        GraphStore store = open();
        store.writeVertices(List.of(person("ann", "email", "a@x", "code", "7"), person("cy", "email", "c@x")), UPDATE);

        store.writeVertices(List.of(person("ann")), REPLACE);

        assertThat(store.find("person", List.of("code"), List.of(List.of("7")), 10))
                .contains(List.of());
        assertThat(store.writeVertices(List.of(person("bo", "email", "a@x"), person("ann", "email", "c@x")), REPLACE))
                .extracting(Refusal::position)
                .containsExactly(1);
    }

    @Test
    default void aReplacedEdgeHasExactlyTheWritesProperties() throws Exception {
        Vertex ann = person("ann");
        Vertex oslo = city("NO", "Oslo");
        String undeclared = "long ".repeat(50);
        GraphStore store = open();
        store.writeVertices(List.of(ann, oslo), UPDATE);
        store.writeEdges(
                List.of(edge(ann, "lives_in", oslo, "lease", "L1", "rent", 5L), edge(oslo, undeclared, ann, "a", 1L)),
                UPDATE);
        List<Edge> replaced = List.of(
                edge(ann, "lives_in", oslo, "lease", "L1", "floor", 2L),
                edge(oslo, undeclared, ann),
                edge(ann, null, ann));

        assertThat(store.writeEdges(replaced, REPLACE)).isEmpty();

        assertThat(storedEdges()).containsExactlyInAnyOrderElementsOf(replaced);
    }
}
