package io.nifigraflo.cli.convert;

import static io.nifigraflo.cli.convert.YamlText.map;
import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.cli.CommandException;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a plan as a manifest for people to read and edit. */
final class ManifestWriter {
    private static final Pattern COLLECTION_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,99}(?<!_edges)");
    private static final int MAX_COLLECTION_STEM = 80;

    private final Plan plan;
    private final YamlText yaml = new YamlText();
    private final Set<String> renamed = new LinkedHashSet<>();

    private ManifestWriter(Plan plan) {
        this.plan = plan;
    }

    /** Adds to the warnings, which it repeats as comments. */
    static String write(Plan plan, List<String> warnings) {
        ManifestWriter writer = new ManifestWriter(plan);
        writer.schema();
        writer.resourcesAndBindings();
        warnings.addAll(writer.renamed);

        YamlText head = new YamlText();
        plan.remarks().forEach(remark -> head.comment("", remark));
        warnings.forEach(warning -> head.comment("", "Warning: " + warning));
        return head + "\n" + writer.yaml;
    }

    private void schema() {
        yaml.line("schema:");
        yaml.line("  metadata:", map("name", plan.name()));
        yaml.line("  graph:");
        yaml.line("    vertex_config:");
        yaml.line("      vertices:");
        plan.vertexTypes().forEach((name, type) -> {
            yaml.line("        - name:", name);
            yaml.line("          identity:", List.of(FreeNames.property(type.identity(), false)));
            yaml.line("          properties:");
            properties(name, type.properties(), false).forEach(property -> yaml.line("            -", property));
        });
        yaml.line("    edge_config:");
        yaml.line(plan.edgeTypes().isEmpty() ? "      edges: []" : "      edges:");
        plan.edgeTypes().forEach(this::edgeType);
        storageNames();
    }

    private void edgeType(Plan.EdgeType type) {
        List<Object> properties = properties(type.relation(), type.properties(), true);
        List<String> identity = type.identity();
        Map<String, Object> edge = map("source", type.source(), "relation", type.relation(), "target", type.target());
        if (!properties.isEmpty()) {
            edge.put("properties", properties);
        }
        if (identity != null) {
            edge.put(
                    "identities",
                    List.of(Stream.concat(Stream.of("source", "target", "relation"), identity.stream())
                            .toList()));
        }
        yaml.line("        -", edge);
    }

    private List<Object> properties(String owner, Map<String, ValueType> types, boolean ofEdge) {
        List<Object> properties = new ArrayList<>();
        types.forEach((name, type) -> {
            String ours = FreeNames.property(name, ofEdge);
            if (!ours.equals(name)) {
                if (types.containsKey(ours)) {
                    throw new CommandException("the property " + quoted(name) + " of " + quoted(owner)
                            + " has a reserved name, and " + quoted(ours) + " is taken too; rename one of them");
                }
                renamed.add("the property " + quoted(name) + " of " + quoted(owner)
                        + " has a reserved name, so it is called " + quoted(ours));
            }
            properties.add(map("name", ours, "type", type.scalar().name(), "format", type.format()));
        });
        return properties;
    }

    private void storageNames() {
        FreeNames free = new FreeNames(plan.vertexTypes().keySet());
        Map<String, String> names = new LinkedHashMap<>();
        for (String type : plan.vertexTypes().keySet()) {
            if (!COLLECTION_NAME.matcher(type).matches()) {
                String legal = type.replaceAll("[^A-Za-z0-9-]+", "-").replaceFirst("^(?![A-Za-z])", "type-");
                names.put(type, free.take(legal.substring(0, Math.min(legal.length(), MAX_COLLECTION_STEM))));
            }
        }
        if (!names.isEmpty()) {
            yaml.line("  db_profile:");
            yaml.comment("    ", "ArangoDB does not allow these types' own names for their collections.");
            yaml.line("    vertex_storage_names:", names);
        }
    }

    private void resourcesAndBindings() {
        yaml.line("\ningestion_model:");
        yaml.line("  resources:");
        FreeNames names = new FreeNames(List.of());
        YamlText connectors = new YamlText();
        for (Load load : plan.loads()) {
            ResourceWriter resource = new ResourceWriter(plan, load, names.take(resourceName(load.element())));
            resource.writeResource(yaml);
            resource.writeConnectors(connectors);
        }
        boolean bound = plan.loads().stream()
                .flatMap(load -> load.source().inputs().stream())
                .anyMatch(Source.Input::bound);
        if (!connectors.toString().isEmpty()) {
            yaml.line(bound ? "\nbindings:\n  connectors:" : "\n# bindings:\n#   connectors:");
            yaml.line(connectors.toString().stripTrailing());
        }
    }

    private static String resourceName(Load.Element element) {
        String name = element.name();
        if (element instanceof Load.Edge edge
                && edge.source().types().size() == 1
                && edge.target().types().size() == 1) {
            name = edge.source().types().getFirst() + "_" + name + "_"
                    + edge.target().types().getFirst();
        }
        // It is typed on the command line, as RESOURCE=FILE.
        return name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
    }
}
