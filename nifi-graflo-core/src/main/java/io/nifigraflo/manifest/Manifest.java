package io.nifigraflo.manifest;

import java.util.List;
import java.util.Optional;

/**
 * A valid manifest. Aliases and defaults are resolved, and every name in it refers to something declared.
 *
 * @param keepsFirstEdge whether it says {@code edges_on_duplicate: ignore}
 * @param bindings its file connectors, one for each resource that a connector feeds
 */
public record Manifest(Schema schema, List<Resource> resources, boolean keepsFirstEdge, List<FileBinding> bindings) {

    public Optional<Resource> resource(String name) {
        return resources.stream()
                .filter(resource -> resource.name().equals(name))
                .findFirst();
    }
}
