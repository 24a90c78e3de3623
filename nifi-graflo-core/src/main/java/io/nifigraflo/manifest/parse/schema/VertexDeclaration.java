package io.nifigraflo.manifest.parse.schema;

import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.IdentitySource;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.VertexType;
import io.nifigraflo.yaml.Node;
import java.util.List;
import java.util.Map;

/**
 * A vertex type as its own entry declares it, before {@code db_profile} has its say.
 *
 * @param secondaryIdentities by name
 */
public record VertexDeclaration(
        String name,
        Node place,
        List<Property> properties,
        List<String> identity,
        IdentitySource identitySource,
        Map<String, List<String>> secondaryIdentities,
        List<Filter> filters) {

    public List<String> propertyNames() {
        return properties.stream().map(Property::name).toList();
    }

    public boolean isIdentifiedByKey() {
        return identity.equals(List.of(VertexKeys.KEY_FIELD));
    }

    VertexType stored(String storageName, List<Index> indexes, Map<String, String> storedNames) {
        return new VertexType(
                name,
                storageName,
                properties,
                identity,
                identitySource,
                secondaryIdentities.values().stream().distinct().toList(),
                filters,
                indexes,
                storedNames);
    }
}
