package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.ResourceMapping;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks the resource that maps a FlowFile. */
final class ResourceChoice {
    private ResourceChoice() {}

    /** By the property, a fault file's name, the attribute, the bindings, or as the only one; the first that applies. */
    static ResourceMapping of(Mapping mapping, @Nullable String configured, Incoming incoming) throws IOException {
        String name = configured == null || configured.isBlank()
                ? Optional.ofNullable(incoming.turnedAwayBy())
                        .orElse(incoming.flowFile().getAttribute(Attributes.RESOURCE))
                : configured;
        if (name == null || name.isBlank()) {
            Optional<ResourceMapping> stream = mapping.sharedStream(incoming.filename());
            if (stream.isPresent()) {
                return stream.get();
            }
            List<String> candidates = mapping.manifest().candidatesFor(incoming.filename());
            if (candidates.size() != 1) {
                throw new IOException(
                        (mapping.manifest().resourcesFor(incoming.filename()).isEmpty()
                                        ? "no binding matches "
                                        : "several bindings match ")
                                + Names.quoted(incoming.filename()) + ". Set Resource, or the attribute "
                                + Attributes.RESOURCE + ", to one of: " + String.join(", ", candidates));
            }
            name = candidates.getFirst();
        }
        String chosen = name;
        return mapping.resource(chosen).orElseThrow(() -> new IOException(unknown(mapping, chosen)));
    }

    static String unknown(Mapping mapping, String name) {
        return "the manifest has no resource " + Names.quoted(name) + ". It has: "
                + String.join(", ", mapping.resourceNames()) + Names.suggestion(name, mapping.resourceNames());
    }
}
