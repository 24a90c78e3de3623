package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.schema.VertexKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vertex that a step found in the record at hand. */
final class Occurrence {
    final Origin origin;
    final Frame frame;

    /** Null if it can only be looked up: by a secondary identity, or among several types. */
    final @Nullable String key;

    /** In the order of the type's identity fields. */
    final @Nullable Object[] identity;

    /** Holds {@code _key} too, if that is the identity. */
    Fields values;

    /** Whether it has a value beyond its identity, or its type declares none. */
    boolean described;

    /** Whether an edge of this record has it as an end with a known key. */
    boolean isEnd;

    /**
     * What all occurrences from one step and of one type share.
     *
     * @param kinds its type, or with {@code among} those that it may have
     */
    record Origin(EndKinds kinds, @Nullable String role, boolean lookupOnly) {}

    Occurrence(
            Origin origin,
            Frame frame,
            @Nullable String key,
            @Nullable Object[] identity,
            Fields values,
            boolean described) {
        this.origin = origin;
        this.frame = frame;
        this.key = key;
        this.identity = identity;
        this.values = values;
        this.described = described;
    }

    /** Null under {@code among}. */
    @Nullable
    VertexKind kind() {
        return origin.kinds().only();
    }

    List<Object> path() {
        return frame.path();
    }

    /** The length of its location, of which the role is the last part. */
    int depth() {
        return path().size() + (origin.role() == null ? 0 : 1);
    }

    boolean liesUnder(String keyOrRole) {
        return keyOrRole.equals(origin.role()) || path().contains(keyOrRole);
    }
}
