package io.nifigraflo.manifest.parse.pipeline;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.parse.language.Declared;
import io.nifigraflo.manifest.parse.schema.VertexDeclaration;
import io.nifigraflo.text.Spelling;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a router that limit its types, and say which of them are only looked up. */
final class RoutesReader {
    private final Section section;
    private final Declared<VertexDeclaration> types;

    RoutesReader(Section section, Declared<VertexDeclaration> types) {
        this.section = section;
        this.types = types;
    }

    Step.Routes read(Map<String, String> typeMap) {
        boolean mappedOnly = section.get("type_map_only").flag(false);
        if (mappedOnly && !section.isSet("type_map")) {
            section.lacks("type_map_only needs a type_map");
        }
        Node listed = section.get("vertex_types");
        List<String> allowed = listed.someNames();
        allowed.forEach(name -> types.find(name, listed));
        List<String> reached = types.all().stream()
                .map(VertexDeclaration::name)
                .filter(name -> allowed.isEmpty() || allowed.contains(name))
                .filter(name -> !mappedOnly || typeMap.containsValue(name))
                .toList();
        section.get("vertex_from_map").entries().forEach((name, place) -> requireAllowed(name, place, allowed));
        Map<String, List<String>> find = new LinkedHashMap<>();
        section.get("find").entries().forEach((name, node) -> {
            requireAllowed(name, node, allowed);
            List<String> fields = secondaryIdentity(types.find(name, node), node);
            if (fields != null) {
                find.put(name, fields);
            }
        });
        return new Step.Routes(
                reached,
                mappedOnly || listed.isPresent(),
                mappedOnly,
                lookupOnly(reached, allowed),
                Collections.unmodifiableMap(find));
    }

    /** The fields of the secondary identity that a {@code find} names; null if there is none. */
    static @Nullable List<String> secondaryIdentity(@Nullable VertexDeclaration type, Node find) {
        String name = find.text();
        if (type == null || name == null) {
            return null;
        }
        List<String> fields = type.secondaryIdentities().get(name);
        if (fields == null) {
            find.report(Spelling.unknown(
                    "secondary identity", name, type.secondaryIdentities().keySet()));
        }
        return fields;
    }

    private Set<String> lookupOnly(List<String> reached, List<String> allowed) {
        Node node = section.get("lookup_only");
        if (!node.isList()) {
            return node.flag(false) ? Set.copyOf(reached) : Set.of();
        }
        for (String name : node.names()) {
            types.find(name, node);
            requireAllowed(name, node, allowed);
        }
        return Set.copyOf(node.names());
    }

    private static void requireAllowed(String type, Node place, List<String> allowed) {
        if (!allowed.isEmpty() && !allowed.contains(type)) {
            place.report(quoted(type) + " is not among this router's vertex_types");
        }
    }
}
