package io.nifigraflo.manifest.parse;

import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.VertexType;
import java.util.List;
import java.util.Map;

/**
 * A vertex type as its own entry declares it, before {@code db_profile} has its say.
 *
 * @param secondaryIdentities by name
 */
record VertexDeclaration(
        String name,
        Node place,
        List<Property> properties,
        List<String> identity,
        IdentitySource identitySource,
        Map<String, List<String>> secondaryIdentities,
        List<Filter> filters) {

    List<String> propertyNames() {
        return properties.stream().map(Property::name).toList();
    }

    boolean isIdentifiedByKey() {
        return identity.equals(List.of(VertexKeys.KEY_FIELD));
    }

    VertexType stored(String storageName, List<Index> indexes) {
        return new VertexType(
                name,
                storageName,
                properties,
                identity,
                identitySource,
                secondaryIdentities.values().stream().distinct().toList(),
                filters,
                indexes);
    }
}
