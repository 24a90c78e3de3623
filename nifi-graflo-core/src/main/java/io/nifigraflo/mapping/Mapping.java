package io.nifigraflo.mapping;

import io.nifigraflo.manifest.FileBinding;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Resource;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.schema.Catalog;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A manifest, compiled once. Safe for concurrent use. */
public final class Mapping {
    private final Manifest manifest;
    private final Catalog catalog;
    private final Map<String, ResourceMapping> resources = new LinkedHashMap<>();
    private final Set<String> relations = new HashSet<>();

    private Mapping(Manifest manifest) {
        this.manifest = manifest;
        this.catalog = new Catalog(manifest.schema(), null);
        manifest.schema().edges().forEach(edge -> addRelation(edge.relation()));
        for (Resource resource : manifest.resources()) {
            resources.put(resource.name(), new ResourceMapping(manifest.schema(), resource, catalog));
            Scope.allSteps(resource.pipeline(), Step.Edge.class).forEach(step -> {
                addRelation(step.relation().fixed());
                relations.addAll(step.relation().map().values());
            });
        }
    }

    private void addRelation(@Nullable String relation) {
        if (relation != null) {
            relations.add(relation);
        }
    }

    public static Mapping compile(Manifest manifest) {
        return new Mapping(manifest);
    }

    public Manifest manifest() {
        return manifest;
    }

    public Catalog catalog() {
        return catalog;
    }

    public List<String> resourceNames() {
        return List.copyOf(resources.keySet());
    }

    public Optional<ResourceMapping> resource(String name) {
        return Optional.ofNullable(resources.get(name));
    }

    /** The relations that the manifest names, in its schema or its steps. Records may bring any number of others. */
    public Set<String> relations() {
        return Collections.unmodifiableSet(relations);
    }

    /** The name under which edges of this relation are counted; there are only so many of these. */
    public String countedAs(@Nullable String relation) {
        return relation == null ? "(none)" : relations.contains(relation) ? relation : "(undeclared)";
    }

    /** The resources whose file connectors match this name. */
    public List<String> resourcesFor(String filename) {
        return manifest.bindings().stream()
                .filter(binding -> binding.regex().matcher(filename).find())
                .map(FileBinding::resource)
                .distinct()
                .toList();
    }

    /** The format of the resource's connector that matches the name, or else of its first. */
    public FileFormat format(String resource, String filename) {
        List<FileBinding> bindings = manifest.bindings().stream()
                .filter(binding -> binding.resource().equals(resource))
                .toList();
        return bindings.stream()
                .filter(binding -> binding.regex().matcher(filename).find())
                .findFirst()
                .or(() -> bindings.stream().findFirst())
                .map(FileBinding::format)
                .orElse(FileFormat.DEFAULT);
    }
}
