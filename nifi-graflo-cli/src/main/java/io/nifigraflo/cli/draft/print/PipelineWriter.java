package io.nifigraflo.cli.draft.print;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.draft.plan.Field;
import io.nifigraflo.cli.draft.plan.Link;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.cli.write.YamlBlock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the steps for a record's vertex, and for all that it is linked to. */
public final class PipelineWriter {
    /** The role of a record's own vertex, where it needs one. */
    static final String OWN_ROLE = "this";

    static final String SOURCE_ROLE = "source";
    static final String TARGET_ROLE = "target";

    private final Map<Node, String> roles;
    private final boolean strict;

    private PipelineWriter(Node top, boolean strict) {
        roles = roles(top);
        this.strict = strict;
    }

    /** No two vertices of a resource share a role, so that an edge never reaches one at another level. */
    static Map<Node, String> roles(Node top) {
        // A role must not be mistaken for the field that a vertex is nested in.
        FreeNames free = new FreeNames(top.withLinked()
                .flatMap(node -> node.links.stream())
                .flatMap(link -> link.path().stream())
                .toList());
        Map<Node, String> wanted = new HashMap<>();
        top.withLinked()
                .flatMap(node -> node.links.stream())
                .forEach(link -> wanted.putIfAbsent(
                        link.target(), link.relation() + (link.path().isEmpty() ? "" : "_item")));
        wanted.put(top, top.isEnd() ? SOURCE_ROLE : OWN_ROLE);
        if (top.isEnd()) {
            wanted.put(top.links.getFirst().target(), TARGET_ROLE);
        }
        Map<Node, String> roles = new HashMap<>();
        top.withLinked().forEach(node -> roles.put(node, free.take(Objects.requireNonNull(wanted.get(node)))));
        return roles;
    }

    /** @param strict whether the schema declares all the edges, so that any other is a fault */
    public static void write(Node top, YamlBlock resource, boolean strict) {
        if (!top.links.isEmpty()) {
            resource.put("infer_edges", false);
        }
        PipelineWriter writer = new PipelineWriter(top, strict);
        writer.steps(top, top.links.isEmpty() ? null : writer.roles.get(top), resource.under("pipeline"));
    }

    private void steps(Node node, @Nullable String role, YamlBlock pipeline) {
        node.notes.forEach(pipeline::comment);
        node.identity.values().forEach(field -> mend(field, pipeline));
        vertex(node, role, pipeline);
        node.links.forEach(link -> link(node, Objects.requireNonNull(role), link, pipeline));
    }

    private void link(Node source, String sourceRole, Link link, YamlBlock pipeline) {
        Node target = link.target();
        String role = sourceRole;
        if (target.equals(source)) {
            pipeline.item(map("key", link.path().getFirst(), "recurse", true));
        } else {
            role = Objects.requireNonNull(roles.get(target));
            YamlBlock level = pipeline;
            for (String field : link.path()) {
                level = level.item("key", field).under("pipeline");
            }
            steps(target, role, level);
        }
        Map<String, Object> keys = map(
                "source_match", otherKey(source),
                "target_match", otherKey(target),
                "relation_field", link.relationField(),
                "relation", link.relation(),
                "properties_from", from(link.properties(), false),
                "strict_edge_types", strict ? true : null);
        if (link.path().isEmpty()) {
            edge(map("source_role", sourceRole, "target_role", role), keys, pipeline);
        }
        // An end at a deeper level can be named only by its type.
        for (String type : link.path().isEmpty() ? List.<String>of() : target.types()) {
            edge(map("source_role", sourceRole, "target", type, "match_target", role), keys, pipeline);
        }
    }

    private static void edge(Map<String, Object> ends, Map<String, Object> keys, YamlBlock pipeline) {
        ends.putAll(keys);
        pipeline.item("edge", ends);
    }

    private static @Nullable List<String> otherKey(Node end) {
        return end.role == Node.Role.END_BY_OTHER_KEY ? List.copyOf(end.identity.keySet()) : null;
    }

    private static void mend(Field id, YamlBlock pipeline) {
        if (id.padded()) {
            pipeline.comment("The spaces around the ids in " + id.name() + " are taken to be no part of them.");
            call("trim", Map.of(), id, pipeline);
        }
        if (id.pointZero()) {
            pipeline.comment(id.name() + " has ids such as 1.0, which are taken for 1.");
            call("regex_replace", map("pattern", "\\.0$"), id, pipeline);
        }
        if (!id.nullIds().isEmpty()) {
            pipeline.comment(
                    "In " + id.name() + ", " + String.join(" or ", id.nullIds()) + " is taken for no reference.");
            call("first_non_empty", map("null_values", id.nullIds()), id, pipeline);
        }
        if (id.separator() != null) {
            call("split", map("sep", id.separator()), id, pipeline);
        }
    }

    private static void call(String function, Map<String, Object> parameters, Field input, YamlBlock pipeline) {
        pipeline.item(
                "call", map("module", "nifi_graflo", "foo", function, "params", parameters, "input", input.name()));
    }

    private static void vertex(Node node, @Nullable String role, YamlBlock pipeline) {
        Map<String, String> from =
                from(node.typing instanceof Typing.Prefix ? Map.of() : node.identity, node.takesOnlyNamedFields());
        from.putAll(from(node.properties, node.takesOnlyNamedFields()));
        Map<String, Object> step = typeKeys(node, pipeline);
        step.putAll(map("role", role, "from", from, "lookup_only", otherKey(node) == null ? null : true));
        if (node.takesOnlyNamedFields() && !step.containsKey("among")) {
            step.put("extraction_scope", "mapped_only");
        } else if (node.identity.isEmpty() && (from.containsValue("id") || !node.links.isEmpty())) {
            // Its own field "id" must not become the generated one.
            step.put("keep_fields", List.copyOf(node.properties.keySet()));
        }
        if (step.containsKey("vertex")) {
            pipeline.item(step);
        } else {
            pipeline.item("vertex_router", step);
        }
    }

    /** The keys that give a step its type, after a comment on them. */
    private static Map<String, Object> typeKeys(Node node, YamlBlock pipeline) {
        if (node.typing instanceof Typing.Prefix(String separator)) {
            pipeline.comment("One column holds both type and id, as in Type" + separator + "ID.");
            return map("type_field", node.identity.values().iterator().next().name(), "type_separator", separator);
        }
        if (node.typing instanceof Typing.InField(String field, Map<String, String> types)) {
            return map("type_field", field, "type_map", types);
        }
        if (!isLookedUp(node)) {
            return map("vertex", node.types().getFirst());
        }
        pipeline.comment(
                "The rows do not name this end's type, so its id is looked up. An id must be in only one of these.");
        return map("among", node.types());
    }

    static boolean isLookedUp(Node node) {
        return !(node.typing instanceof Typing.Prefix || node.typing instanceof Typing.InField)
                && node.types().size() != 1;
    }

    /** Property to field: for all, or for those that copying by name would not fill. */
    private static Map<String, String> from(Map<String, Field> properties, boolean all) {
        Map<String, String> from = new LinkedHashMap<>();
        properties.forEach((property, field) -> {
            if (all || !property.equals(field.name())) {
                from.put(property, field.name());
            }
        });
        return from;
    }
}
