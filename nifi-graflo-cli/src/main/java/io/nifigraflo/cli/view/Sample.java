package io.nifigraflo.cli.view;

import io.nifigraflo.cli.view.Picture.VertexRef;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.Neighbourhoods;
import io.nifigraflo.store.embedded.StoredEdge;
import io.nifigraflo.store.embedded.StoredVertex;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what to draw of a whole graph. Each type has a share by the square root of its size, so rare ones show too.
 * The sample grows along edges, since vertices drawn by lot would hardly be joined. It starts from an edge of each
 * relation, and from a few vertices that are spread over each type.
 */
final class Sample {
    /** How many new neighbours a vertex may bring by one relation, in each round. Few at first, or a hub takes all. */
    private static final List<Integer> FAN_OUTS = List.of(3, 12, 200);

    private static final int FEW_VERTICES = 8;
    private static final int SHARE_FOR_EACH_SEED = 20;
    private static final int EDGES_LOOKED_AT = 200;
    private static final int EDGES_PER_SAMPLED_VERTEX = 2;

    private final EmbeddedGraph graph;
    private final Neighbourhoods neighbourhoods;
    private final SortedMap<String, Long> counts;
    private final Map<String, Integer> room = new HashMap<>();
    private final Picture picture = new Picture();
    private final Deque<StoredVertex> frontier = new ArrayDeque<>();

    private Sample(EmbeddedGraph graph) {
        this.graph = graph;
        this.neighbourhoods = graph.neighbourhoods();
        this.counts = graph.vertexCounts();
    }

    static long size(EmbeddedGraph graph) {
        return graph.vertexCounts().values().stream().mapToLong(Long::longValue).sum();
    }

    /** The whole graph, if that is within the limit. */
    static Picture of(EmbeddedGraph graph, int limit) throws IOException {
        Sample sample = new Sample(graph);
        boolean whole = size(graph) <= limit;
        sample.share(limit);
        sample.choose();
        InnerEdges.add(
                sample.picture,
                sample.neighbourhoods,
                limit * (whole ? Picture.EDGES_PER_VERTEX : EDGES_PER_SAMPLED_VERTEX));
        return sample.picture;
    }

    private void share(int limit) {
        Comparator<String> need = Comparator.comparing((String type) -> room(type) == 0)
                .thenComparingDouble(type -> Math.sqrt((double) count(type)) / (room(type) + 1));
        for (int given = 0; given < limit; given++) {
            counts.keySet().stream()
                    .filter(type -> room(type) < count(type))
                    .max(need)
                    .ifPresent(type -> room.merge(type, 1, Integer::sum));
        }
    }

    private void choose() throws IOException {
        for (StoredEdge seed : graph.edgeOfEachRelation()) {
            admit(neighbourhoods.source(seed));
            admit(neighbourhoods.target(seed));
            if (picture.has(VertexRef.source(seed)) && picture.has(VertexRef.target(seed))) {
                picture.add(seed);
            }
        }
        for (String type : counts.keySet()) {
            long seeds = count(type) <= FEW_VERTICES ? count(type) : 1 + room(type) / SHARE_FOR_EACH_SEED;
            evenlySpread(type, seeds).forEach(this::admit);
        }
        for (int fanOut : FAN_OUTS) {
            frontier.clear();
            frontier.addAll(picture.vertices());
            grow(fanOut);
        }
        for (String type : counts.keySet()) {
            // Enough to fill the share, even if they include all that are in the picture already.
            for (StoredVertex vertex : evenlySpread(type, room(type) + taken(type))) {
                admit(vertex);
                grow(FAN_OUTS.getFirst());
            }
        }
    }

    private long taken(String type) {
        return picture.vertices().stream()
                .filter(vertex -> vertex.type().equals(type))
                .count();
    }

    private List<StoredVertex> evenlySpread(String type, long wanted) throws IOException {
        if (room(type) == 0) {
            return List.of();
        }
        List<StoredVertex> spread = new ArrayList<>();
        long[] position = {0};
        graph.forEachStoredVertex(type, vertex -> {
            if (position[0]++ * wanted >= spread.size() * count(type)) {
                spread.add(vertex);
            }
        });
        return spread;
    }

    private void grow(int fanOut) {
        while (!frontier.isEmpty() && room.values().stream().anyMatch(left -> left > 0)) {
            StoredVertex vertex = frontier.removeFirst();
            follow(neighbourhoods.outgoing(vertex), VertexRef::target, neighbourhoods::target, fanOut);
            follow(neighbourhoods.incoming(vertex), VertexRef::source, neighbourhoods::source, fanOut);
        }
    }

    private void follow(
            Stream<StoredEdge> edges,
            Function<StoredEdge, VertexRef> farId,
            Function<StoredEdge, StoredVertex> farEnd,
            int fanOut) {
        Map<@Nullable String, Integer> brought = new HashMap<>();
        edges.limit(EDGES_LOOKED_AT).forEach(edge -> {
            if (isWanted(farId.apply(edge)) && brought.merge(edge.relation(), 1, Integer::sum) <= fanOut) {
                admit(farEnd.apply(edge));
                picture.add(edge);
            }
        });
    }

    private boolean isWanted(VertexRef vertex) {
        return room(vertex.type()) > 0 && !picture.has(vertex);
    }

    private void admit(StoredVertex vertex) {
        if (isWanted(VertexRef.of(vertex))) {
            room.merge(vertex.type(), -1, Integer::sum);
            picture.add(vertex);
            frontier.addLast(vertex);
        }
    }

    private int room(String type) {
        return room.getOrDefault(type, 0);
    }

    private long count(String type) {
        return counts.getOrDefault(type, 0L);
    }
}
