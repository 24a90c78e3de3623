package io.nifigraflo.manifest;

import io.nifigraflo.graph.GraphSchema.Index;
import java.util.List;
import java.util.Map;

/**
 * A declared kind of vertex.
 *
 * @param properties all of them, once each, with the fields that any identity names
 * @param identity at least one field; a generated id goes into the first
 * @param storedNames for some properties, the names that they have in a store
 */
public record VertexType(
        String name,
        String storageName,
        List<Property> properties,
        List<String> identity,
        IdentitySource identitySource,
        List<List<String>> secondaryIdentities,
        List<Filter> filters,
        List<Index> indexes,
        Map<String, String> storedNames) {

    public boolean generatesIds() {
        return identitySource.generatesIds();
    }
}
