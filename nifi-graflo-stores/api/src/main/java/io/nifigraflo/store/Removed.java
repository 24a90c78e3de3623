package io.nifigraflo.store;

import io.nifigraflo.graph.VertexId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The vertices that a store removed, and the number of edges that went with them.
 *
 * @param edgesByRelation edges without a relation are counted under the empty text
 */
public record Removed(List<VertexId> vertices, Map<String, Long> edgesByRelation) {
    /** Relations come from data, so those past this number are counted together. */
    public static final int MAX_RELATIONS = 200;

    public static final String OTHER_RELATIONS = "(other relations)";

    /** Adds edges to the counts that a store is gathering. */
    public static void count(Map<String, Long> edgesByRelation, @Nullable String relation, long edges) {
        String name = relation == null ? "" : relation;
        boolean fits = edgesByRelation.size() < MAX_RELATIONS || edgesByRelation.containsKey(name);
        edgesByRelation.merge(fits ? name : OTHER_RELATIONS, edges, Long::sum);
    }
}
