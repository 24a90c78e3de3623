package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.graph.VertexKeys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a closed graph through its export, in the form that it was written in. */
final class ReadBack {
    private ReadBack() {}

    static List<Vertex> vertices(Path folder, String type) throws Exception {
        List<Vertex> vertices = new ArrayList<>();
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder)) {
            graph.forEachVertex(type, exported -> vertices.add(vertex(type, exported)));
        }
        return vertices;
    }

    static List<Edge> edges(Path folder) throws Exception {
        List<Edge> edges = new ArrayList<>();
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder)) {
            graph.forEachEdge(edge -> edges.add(new Edge(
                    edge.relation(),
                    edge.key(),
                    id(edge.source(), edge.sourceId()),
                    id(edge.target(), edge.targetId()),
                    edge.properties())));
        }
        return edges;
    }

    static List<Fields> rows(Path folder, String cypher) throws Exception {
        List<Fields> rows = new ArrayList<>();
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder)) {
            graph.query(cypher, rows::add);
        }
        return rows;
    }

    private static Vertex vertex(String type, Fields exported) {
        Map<String, Object> properties = exported.toMap();
        if (type.equals("tag")) {
            properties.remove("_key");
        }
        return new Vertex(type, id(type, exported).key(), Fields.of(properties));
    }

    private static VertexId id(String type, Fields fields) {
        String key =
                switch (type) {
                    case "tag" -> (String) fields.get("_key");
                    case "city" ->
                        fields.get("id") != null
                                ? VertexKeys.of(fields.get("id"))
                                : VertexKeys.ofAll(List.of(fields.get("country"), fields.get("name")));
                    default -> VertexKeys.of(fields.get("id"));
                };
        return new VertexId(type, key);
    }
}
