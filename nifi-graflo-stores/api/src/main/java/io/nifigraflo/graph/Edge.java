package io.nifigraflo.graph;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A directed edge.
 *
 * @param relation any text, declared or not; null for an edge without a name
 * @param key 32 hex digits that cover both ends and the relation, so a key never moves to other ends
 */
public record Edge(@Nullable String relation, String key, VertexId source, VertexId target, Fields properties) {
    public Edge withProperties(Fields others) {
        return new Edge(relation, key, source, target, others);
    }

    /** Whether it has the other's relation, and its types at the ends. */
    public boolean isOfKind(@Nullable Edge other) {
        return other != null
                && Objects.equals(relation, other.relation)
                && source.type().equals(other.source.type())
                && target.type().equals(other.target.type());
    }

    /** Whether the relation is one of these, where the empty text stands for none and null for any. */
    public boolean isOfAny(@Nullable Set<String> relations) {
        return relations == null || relations.contains(relation == null ? "" : relation);
    }

    /** Whether the key has the form of ours, which that of another tool's edge has not. */
    public boolean hasOurKey() {
        return key.length() == 32
                && key.chars().allMatch(digit -> (digit >= '0' && digit <= '9') || (digit >= 'a' && digit <= 'f'));
    }
}
