package io.nifigraflo.mirror.ledger;

import io.nifigraflo.flowfile.Changes;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.store.Removed;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Counts what has been removed from a graph.
 *
 * @param countedAs gives one of a bounded number of names for a relation
 */
public record Removals(Changes changes, Function<@Nullable String, String> countedAs) {

    public void addEdges(List<Edge> removed) {
        removed.forEach(edge -> changes.add(Changes.Kind.EDGES_REMOVED, countedAs.apply(edge.relation()), 1));
    }

    void addVertices(List<VertexId> removed) {
        removed.forEach(vertex -> changes.add(Changes.Kind.VERTICES_REMOVED, vertex.type(), 1));
    }

    void add(Removed removed) {
        addVertices(removed.vertices());
        removed.edgesByRelation()
                .forEach((relation, count) -> changes.add(
                        Changes.Kind.EDGES_REMOVED_WITH_A_VERTEX,
                        countedAs.apply(relation.isEmpty() ? null : relation),
                        count));
    }
}
