package io.nifigraflo.store.neo4j;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import org.jspecify.annotations.Nullable;

/** The edges that one statement can reach. */
record EdgeKind(String source, @Nullable String relation, String target) {
    static EdgeKind of(Edge edge) {
        return new EdgeKind(edge.source().type(), edge.relation(), edge.target().type());
    }

    String type() {
        return Names.relationshipType(relation);
    }

    /** The value of {@link Names#RELATION}, where the type does not tell the relation. */
    @Nullable
    String sharedRelation() {
        return type().equals(Names.OTHER) ? relation : null;
    }

    boolean isOf(EdgeType declared) {
        return declared.source().equals(source)
                && declared.target().equals(target)
                && (declared.relation() == null || declared.relation().equals(relation));
    }
}
