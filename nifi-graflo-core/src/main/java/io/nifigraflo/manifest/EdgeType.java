package io.nifigraflo.manifest;

import io.nifigraflo.graph.GraphSchema.Index;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A declared kind of edge.
 *
 * @param relation null admits any relation between the two types
 * @param properties all of them, once each, with those that its identities name
 * @param identity the properties in its first {@code identities} key, perhaps none; null for all its properties
 * @param storedNames for some properties, the names that they have in a store
 */
public record EdgeType(
        String source,
        String target,
        @Nullable String relation,
        List<Property> properties,
        @Nullable List<String> identity,
        Merge merge,
        List<Index> indexes,
        Map<String, String> storedNames) {

    /** What a new target does to a source's other edges of this type. */
    public enum Merge {
        /** They stay. */
        UNION,

        /** They are removed. */
        REPLACE,

        /** They stay, and the new one is refused. */
        EXCLUSIVE
    }
}
