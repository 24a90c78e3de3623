package io.nifigraflo.manifest;

import io.nifigraflo.graph.GraphSchema.Index;
import java.util.List;

/**
 * A declared kind of vertex.
 *
 * @param properties all of them, once each, with the fields that any identity names
 * @param identity at least one field; a generated id goes into the first
 */
public record VertexType(
        String name,
        String storageName,
        List<Property> properties,
        List<String> identity,
        IdentitySource identitySource,
        List<List<String>> secondaryIdentities,
        List<Filter> filters,
        List<Index> indexes) {}
