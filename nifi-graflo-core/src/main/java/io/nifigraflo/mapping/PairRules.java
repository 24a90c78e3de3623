package io.nifigraflo.mapping;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.record.Fault;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.EdgeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the schema declares between two ends, for one edge step. */
final class PairRules {
    private final EndKinds source;
    private final EndKinds target;
    private final Map<@Nullable String, EdgeShape> declared = new HashMap<>();
    private final EdgeShape otherRelations;
    private final @Nullable String onlyRelation;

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

    /** The relation of the pair's declaration, if it has just one. */
    @Nullable
    String onlyRelation() {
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
