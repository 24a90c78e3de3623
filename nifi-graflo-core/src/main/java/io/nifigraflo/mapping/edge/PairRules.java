package io.nifigraflo.mapping.edge;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.vertex.EndKinds;
import io.nifigraflo.mapping.vertex.Scope;
import io.nifigraflo.mapping.vertex.UnclearFileException;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the schema declares between two ends, for one edge step. */
final class PairRules {
    private final EndKinds source;
    private final EndKinds target;
    private final Map<@Nullable String, EdgeShape> declared = new HashMap<>();
    private final EdgeShape otherRelations;
    private final @Nullable String onlyRelation;
    private final Map<@Nullable String, Twin> twins = new HashMap<>();

    /** The edge in the other direction that {@code emit_inverse} adds. */
    record Twin(String relation, EdgeShape shape) {}

    PairRules(Scope scope, Step.Edge step, EndKinds source, EndKinds target) {
        this.source = source;
        this.target = target;
        for (EdgeType type : scope.catalog.edges()) {
            if (source.names().contains(type.source()) && target.names().contains(type.target())) {
                declared.put(type.relation(), new EdgeShape(scope, step, declarations(scope, type.relation())));
            }
        }
        otherRelations = new EdgeShape(scope, step, declarations(scope, null));
        onlyRelation = declared.size() == 1 ? declared.keySet().iterator().next() : null;
        step.inverses().forEach((relation, inverse) -> {
            EdgeKind back = scope.catalog.edge(
                    target.names().getFirst(), inverse, source.names().getFirst());
            if (back != null) {
                List<Property> properties = declarations(scope, relation).stream()
                        .flatMap(kind -> kind.declared().properties().stream())
                        .toList();
                twins.put(relation, new Twin(inverse, new EdgeShape(scope, step.forTwin(properties), List.of(back))));
            }
        });
    }

    @Nullable
    Twin twin(@Nullable String relation) {
        return twins.isEmpty() ? null : twins.get(relation);
    }

    private List<EdgeKind> declarations(Scope scope, @Nullable String relation) {
        List<EdgeKind> found = new ArrayList<>();
        for (String from : source.names()) {
            for (String to : target.names()) {
                EdgeKind kind = scope.catalog.edge(from, relation, to);
                if (kind != null) {
                    found.add(kind);
                }
            }
        }
        return found;
    }

    boolean declares(@Nullable String relation) {
        return declared.containsKey(relation);
    }

    /** The relation for a step that names none: that of the pair's declaration, if it has just one. */
    @Nullable
    String impliedRelation() {
        if (declared.size() > 1 && !declares(null)) {
            throw new UnclearFileException("the edge from " + String.join(" or ", source.names()) + " to "
                    + String.join(" or ", target.names()) + " could be "
                    + declared.keySet().stream()
                            .map(relation -> Names.quoted(String.valueOf(relation)))
                            .sorted()
                            .collect(Collectors.joining(" or "))
                    + "; say which with relation or relation_field in its step");
        }
        return onlyRelation;
    }

    EdgeShape shape(@Nullable String relation) {
        return declared.getOrDefault(relation, otherRelations);
    }

    Fault undeclared(@Nullable String relation) {
        return Catalog.undeclaredEdge(
                String.join(" or ", source.names()), relation, String.join(" or ", target.names()));
    }
}
