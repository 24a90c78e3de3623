package io.nifigraflo.cli.view;

import io.nifigraflo.cli.console.Cells;
import io.nifigraflo.cli.export.Captions;
import io.nifigraflo.cli.view.Picture.VertexRef;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.StoredEdge;
import io.nifigraflo.store.embedded.StoredVertex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the page's script draws.
 *
 * @param summary says how much of the graph or the result this is
 * @param partial whether something was left out
 */
record PageData(String title, @Nullable String query, String summary, boolean partial, Picture picture) {
    private static final FieldNames PAGE =
            new FieldNames(List.of("title", "query", "summary", "partial", "types", "relations", "vertices", "edges"));
    private static final FieldNames COUNT = new FieldNames(List.of("name", "total"));
    private static final FieldNames VERTEX = new FieldNames(List.of("type", "caption", "properties"));
    private static final FieldNames EDGE = new FieldNames(List.of("source", "target", "relation", "properties"));

    String toJson(EmbeddedGraph graph) {
        Map<VertexRef, Integer> positions = new HashMap<>();
        List<Fields> vertices = new ArrayList<>();
        for (StoredVertex vertex : picture.vertices()) {
            positions.put(VertexRef.of(vertex), vertices.size());
            String caption = Captions.of(vertex, graph.identity(vertex.type()));
            vertices.add(object(VERTEX, vertex.type(), caption, pairs(vertex.properties())));
        }
        List<Fields> edges = new ArrayList<>();
        for (StoredEdge edge : picture.edges()) {
            Integer source = positions.get(VertexRef.source(edge));
            Integer target = positions.get(VertexRef.target(edge));
            edges.add(object(EDGE, source, target, edge.relation(), pairs(edge.properties())));
        }
        List<Fields> types = counts(graph.vertexCounts());
        return JsonLines.fullText(
                object(PAGE, title, query, summary, partial, types, counts(graph.edgeCounts()), vertices, edges));
    }

    private static List<Fields> counts(Map<? extends @Nullable String, Long> totals) {
        List<Fields> counts = new ArrayList<>();
        totals.forEach((name, total) -> counts.add(object(COUNT, name, total)));
        return counts;
    }

    /** Each value as text, since a browser would round a long number. */
    private static List<List<String>> pairs(Fields properties) {
        List<List<String>> pairs = new ArrayList<>();
        properties.forEach((name, value) -> pairs.add(List.of(name, Cells.text(value))));
        return pairs;
    }

    private static Fields object(FieldNames names, @Nullable Object... values) {
        return new Fields(names, values);
    }
}
