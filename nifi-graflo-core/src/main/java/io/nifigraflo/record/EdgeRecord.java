package io.nifigraflo.record;

import io.nifigraflo.graph.Fields;
import org.jspecify.annotations.Nullable;

/**
 * An edge on its way to a store.
 *
 * @param key null while an end is still to be looked up
 * @param strict whether the edge must be of a declared type, which only a look-up can tell
 */
public record EdgeRecord(
        @Nullable String relation,
        @Nullable String key,
        End source,
        End target,
        Fields properties,
        boolean strict,
        @Nullable BlankIds blankIds)
        implements GraphRecord {
    public EdgeRecord(
            @Nullable String relation,
            @Nullable String key,
            End source,
            End target,
            Fields properties,
            boolean strict) {
        this(relation, key, source, target, properties, strict, null);
    }

    public EdgeRecord with(@Nullable BlankIds ids) {
        return ids == null ? this : new EdgeRecord(relation, key, source, target, properties, strict, ids);
    }
}
