package io.nifigraflo.manifest;

import io.nifigraflo.graph.GraphSchema.Index;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared kind of edge.
 *
 * @param relation null admits any relation between the two types
 * @param properties all of them, once each, with those that its identities name
 * @param identity the properties in its first {@code identities} key, perhaps none; null if it has no such key
 */
public record EdgeType(
        String source,
        String target,
        @Nullable String relation,
        List<Property> properties,
        @Nullable List<String> identity,
        List<Index> indexes) {}
