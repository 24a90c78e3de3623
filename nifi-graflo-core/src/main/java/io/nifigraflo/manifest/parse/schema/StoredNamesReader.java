package io.nifigraflo.manifest.parse.schema;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.Markers;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import java.util.List;
import java.util.Map;

/** Reads a map from a type's properties to the names that they are to have in a store. */
final class StoredNamesReader {
    private StoredNamesReader() {}

    static Map<String, String> read(Node node, List<Property> declared) {
        List<String> properties = declared.stream().map(Property::name).toList();
        Map<String, String> names = node.textMap();
        node.entries().forEach((property, place) -> {
            String stored = names.getOrDefault(property, property);
            if (!properties.contains(property)) {
                place.report(Spelling.unknown("property", property, properties));
            } else if (!stored.equals(property) && (Markers.isReserved(stored) || Markers.isReserved(property))) {
                place.report("the name " + quoted(Markers.isReserved(stored) ? stored : property) + " is reserved");
            }
            properties.stream()
                    .filter(other -> !other.equals(property) && stored.equals(names.getOrDefault(other, other)))
                    .forEach(other -> place.report(
                            quoted(property) + " and " + quoted(other) + " would both be stored as " + quoted(stored)));
        });
        return names;
    }
}
