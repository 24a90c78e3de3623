package io.nifigraflo.cli.view;

import io.nifigraflo.store.embedded.Neighbourhoods;
import io.nifigraflo.store.embedded.StoredEdge;
import io.nifigraflo.store.embedded.StoredVertex;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds the edges between a picture's vertices. If they are too many, the relations take turns. */
final class InnerEdges {

    private InnerEdges() {}

    /** Returns whether all of them found room. */
    static boolean add(Picture picture, Neighbourhoods graph, int limit) {
        // A key is a digest, so those that sort first are a random choice.
        Map<@Nullable String, TreeMap<String, StoredEdge>> byRelation = new LinkedHashMap<>();
        for (StoredVertex vertex : picture.vertices()) {
            graph.outgoing(vertex)
                    .filter(edge -> picture.has(Picture.VertexRef.target(edge)) && !picture.has(edge))
                    .forEach(edge -> {
                        TreeMap<String, StoredEdge> kept =
                                byRelation.computeIfAbsent(edge.relation(), relation -> new TreeMap<>());
                        kept.put(edge.key(), edge);
                        if (kept.size() > limit + 1) {
                            kept.pollLastEntry();
                        }
                    });
        }
        while (!byRelation.isEmpty()) {
            for (TreeMap<String, StoredEdge> kept : byRelation.values()) {
                if (picture.edges().size() >= limit) {
                    return false;
                }
                picture.add(kept.pollFirstEntry().getValue());
            }
            byRelation.values().removeIf(Map::isEmpty);
        }
        return true;
    }
}
