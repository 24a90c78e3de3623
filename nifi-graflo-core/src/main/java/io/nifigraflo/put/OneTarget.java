package io.nifigraflo.put;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps to the edge types with {@code merge: replace}, which allow each source one target. Its caller holds the turn. */
final class OneTarget {
    private final GraphStore store;
    private final Catalog catalog;
    private final Map<Slot, List<Edge>> stored = new HashMap<>();

    /** The place that only one edge can have. */
    record Slot(VertexId source, @Nullable String relation, String targetType) {
        static Slot of(Edge edge) {
            return new Slot(edge.source(), edge.relation(), edge.target().type());
        }
    }

    /** What is to become of an edge. */
    sealed interface Choice {}

    record Write() implements Choice {}

    /** A later edge of the same batch takes its place. */
    record Superseded() implements Choice {}

    record Refused(String reason) implements Choice {}

    OneTarget(GraphStore store, Catalog catalog) {
        this.store = store;
        this.catalog = catalog;
    }

    static EdgeType.Merge mergeOf(Edge edge, Catalog catalog) {
        EdgeKind kind = catalog.hasOneTargetEdges()
                ? catalog.edge(
                        edge.source().type(), edge.relation(), edge.target().type())
                : null;
        return kind == null ? EdgeType.Merge.UNION : kind.declared().merge();
    }

    /** A choice for each of these edges, which are in their order of arrival. */
    List<Choice> choose(List<Edge> edges) throws StoreException {
        Map<Slot, Edge> winners = new HashMap<>();
        for (Edge edge : edges) {
            switch (mergeOf(edge, catalog)) {
                case REPLACE -> winners.put(Slot.of(edge), edge);
                case EXCLUSIVE -> winners.putIfAbsent(Slot.of(edge), edge);
                case UNION -> {}
            }
        }
        readStored(winners.keySet());
        List<Choice> choices = new ArrayList<>();
        for (Edge edge : edges) {
            EdgeType.Merge merge = mergeOf(edge, catalog);
            Edge winner = winners.getOrDefault(Slot.of(edge), edge);
            List<Edge> present = stored.getOrDefault(Slot.of(edge), List.of());
            if (merge == EdgeType.Merge.EXCLUSIVE && !present.isEmpty()) {
                winner = present.stream()
                        .filter(other -> other.target().equals(edge.target()))
                        .findFirst()
                        .orElse(present.getFirst());
            }
            if (winner.target().equals(edge.target())) {
                choices.add(new Write());
            } else {
                choices.add(
                        merge == EdgeType.Merge.REPLACE
                                ? new Superseded()
                                : new Refused("its edge type is exclusive, and the "
                                        + edge.source().type() + " "
                                        + Names.quoted(edge.source().key()) + " already has the target "
                                        + Names.quoted(winner.target().key())));
            }
        }
        return choices;
    }

    private void readStored(Set<Slot> slots) throws StoreException {
        record Kind(@Nullable String relation, String targetType) {}
        Map<Kind, List<VertexId>> sources = slots.stream()
                .collect(Collectors.groupingBy(
                        slot -> new Kind(slot.relation(), slot.targetType()),
                        Collectors.mapping(Slot::source, Collectors.toList())));
        for (Map.Entry<Kind, List<VertexId>> ofKind : sources.entrySet()) {
            for (Edge edge : store.edgesFrom(
                    ofKind.getValue(),
                    ofKind.getKey().relation(),
                    ofKind.getKey().targetType())) {
                stored.computeIfAbsent(Slot.of(edge), slot -> new ArrayList<>()).add(edge);
            }
        }
    }

    /** Removes what these edges replace. They are written first, so that a source is never without a target. */
    List<Edge> removeReplaced(List<Edge> written) throws StoreException {
        Map<String, Edge> replaced = new HashMap<>();
        for (Edge edge : written) {
            if (mergeOf(edge, catalog) == EdgeType.Merge.REPLACE) {
                stored.getOrDefault(Slot.of(edge), List.of()).stream()
                        .filter(other -> !other.key().equals(edge.key()))
                        .forEach(other -> replaced.put(other.key(), other));
            }
        }
        return replaced.isEmpty() ? List.of() : store.removeEdges(List.copyOf(replaced.values()));
    }
}
