package io.nifigraflo.cli.view;

import io.nifigraflo.store.embedded.StoredEdge;
import io.nifigraflo.store.embedded.StoredVertex;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The vertices and edges to draw, each once. */
final class Picture {
    /** For each vertex that a picture may have, it may have so many edges. */
    static final int EDGES_PER_VERTEX = 5;

    private final Map<VertexRef, StoredVertex> vertices = new LinkedHashMap<>();
    private final Map<String, StoredEdge> edges = new LinkedHashMap<>();

    record VertexRef(String type, String key) {
        static VertexRef of(StoredVertex vertex) {
            return new VertexRef(vertex.type(), vertex.key());
        }

        static VertexRef source(StoredEdge edge) {
            return new VertexRef(edge.source(), edge.sourceKey());
        }

        static VertexRef target(StoredEdge edge) {
            return new VertexRef(edge.target(), edge.targetKey());
        }
    }

    boolean has(VertexRef vertex) {
        return vertices.containsKey(vertex);
    }

    boolean has(StoredEdge edge) {
        return edges.containsKey(edge.key());
    }

    void add(StoredVertex vertex) {
        vertices.putIfAbsent(VertexRef.of(vertex), vertex);
    }

    /** Its ends must be in the picture. */
    void add(StoredEdge edge) {
        edges.putIfAbsent(edge.key(), edge);
    }

    Collection<StoredVertex> vertices() {
        return vertices.values();
    }

    Collection<StoredEdge> edges() {
        return edges.values();
    }
}
