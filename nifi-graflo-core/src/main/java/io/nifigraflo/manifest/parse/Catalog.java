package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The schema as far as it could be read, for the parts that refer to it. */
final class Catalog {
    private final Declared<VertexDeclaration> vertices = new Declared<>("vertex type");
    private final Map<Triple, EdgeType> edges = new LinkedHashMap<>();
    private boolean edgesComplete = true;

    /** @param relation null for an edge without one */
    record Triple(String source, String target, @Nullable String relation) {

        /** As a selector: without a relation, it stands for any. */
        boolean selects(EdgeType edge) {
            return source.equals(edge.source())
                    && target.equals(edge.target())
                    && (relation == null || relation.equals(edge.relation()));
        }

        String describe() {
            return (relation == null ? "" : quoted(relation) + " ") + "from " + quoted(source) + " to "
                    + quoted(target);
        }
    }

    Declared<VertexDeclaration> vertices() {
        return vertices;
    }

    List<EdgeType> edges() {
        return List.copyOf(edges.values());
    }

    /** Reads the keys {@code source}, {@code target} and {@code relation}; null if one of them is wrong. */
    @Nullable
    Triple triple(Section section) {
        String source = vertices.name(section.required("source"));
        String target = vertices.name(section.required("target"));
        String relation = section.get("relation").text();
        return source == null || target == null || (relation == null && section.has("relation"))
                ? null
                : new Triple(source, target, relation);
    }

    void add(Triple triple, EdgeType edge, Section place) {
        if (edges.putIfAbsent(triple, edge) != null) {
            place.lacks("the edge " + triple.describe() + " is declared twice");
            markEdgesIncomplete();
        }
    }

    void markEdgesIncomplete() {
        edgesComplete = false;
    }

    boolean hasAllEdges() {
        return edgesComplete;
    }

    boolean declares(Triple triple) {
        return edges.containsKey(triple);
    }

    /** Reports a reference to an edge that is not declared. */
    void reportUndeclared(Triple triple, Section place) {
        if (!edgesComplete) {
            return;
        }
        List<String> relations = edges.values().stream()
                .filter(new Triple(triple.source(), triple.target(), null)::selects)
                .map(EdgeType::relation)
                .filter(Objects::nonNull)
                .toList();
        String relation = triple.relation();
        String help = relation == null
                ? (relations.isEmpty() ? "" : " without a relation")
                : Names.suggestion(relation, relations);
        place.lacks("the schema declares no edge " + triple.describe() + help);
    }
}
