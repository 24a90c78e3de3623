package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.cli.write.YamlBlock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the steps for one table, and for those nested in it. */
final class PipelineWriter {
    private final Table table;
    private final YamlBlock pipeline;
    /** No two vertices of a resource share a role, so that an edge never reaches one at another level. */
    private final FreeNames roles;

    private PipelineWriter(Table table, YamlBlock pipeline, FreeNames roles) {
        this.table = table;
        this.pipeline = pipeline;
        this.roles = roles;
    }

    static void write(Table table, YamlBlock pipeline) {
        // A role must not be mistaken for the field that a vertex is nested in.
        FreeNames roles = new FreeNames(table.withNested()
                .flatMap(level -> level.nested.stream())
                .map(child -> child.column().name())
                .toList());
        new PipelineWriter(table, pipeline, roles).steps(hasEdges(table) ? roles.take("this") : null);
    }

    static boolean hasEdges(Table table) {
        return !table.links.isEmpty() || !table.nested.isEmpty() || table.recursion != null;
    }

    private void steps(@Nullable String role) {
        table.notes.forEach(pipeline::comment);
        Node vertex = table.vertex;
        Stream.concat(Stream.ofNullable(vertex), table.ends()).forEach(this::mendIds);
        if (vertex == null) {
            table.links.forEach(this::edgeRow);
            return;
        }
        node(pipeline, vertex, role, false);
        for (Table.Link link : table.links) {
            reference(link, Objects.requireNonNull(role));
        }
        for (Table.Nested child : table.nested) {
            nested(child, Objects.requireNonNull(role));
        }
        Column recursion = table.recursion;
        if (recursion != null) {
            pipeline.item(map("key", recursion.name(), "recurse", true));
            String own = Objects.requireNonNull(role);
            edgesDown(own, vertex, own, map("relation", new Table.Nested(recursion, table, Map.of()).relation()));
        }
    }

    private void mendIds(Node node) {
        Column id = node.id;
        if (id != null && id.isPadded()) {
            pipeline.comment("The spaces around the ids in " + id.name() + " are taken to be no part of them.");
            call("trim", Map.of(), id);
        }
        if (id != null && id.becameFractions()) {
            pipeline.comment(id.name() + " has ids such as 1.0, which are taken for 1.");
            call("regex_replace", map("pattern", "\\.0$"), id);
        }
        if (id != null && node.match != null && !node.match.nullIds().isEmpty()) {
            List<String> nullIds = node.match.nullIds().stream().sorted().toList();
            pipeline.comment("In " + id.name() + ", " + String.join(" or ", nullIds) + " is taken for no reference.");
            call("first_non_empty", map("null_values", nullIds), id);
        }
    }

    private void call(String function, Map<String, Object> parameters, Column input) {
        pipeline.item(
                "call", map("module", "nifi_graflo", "foo", function, "params", parameters, "input", input.name()));
    }

    private void edgeRow(Table.Link link) {
        node(pipeline, link.source(), "source", true);
        node(pipeline, link.target(), "target", true);
        Map<String, Object> step = map("source_role", "source", "target_role", "target");
        step.putAll(map("source_match", otherKey(link.source()), "target_match", otherKey(link.target())));
        Column relation = link.relation();
        if (relation != null) {
            step.put("relation_field", relation.name());
        }
        if (relation == null
                || relation.filled() < Objects.requireNonNull(link.source().id).filled()) {
            pipeline.comment("Where no column names the relation, it is named after the file.");
            step.put("relation", link.usualRelation());
        }
        step.putAll(map("properties_from", renamed(link.properties(), false)));
        pipeline.item("edge", step);
    }

    private void reference(Table.Link link, String ownRole) {
        Node target = link.target();
        Column column = Objects.requireNonNull(target.id);
        String role = roles.take(column.plainName() + (column.itemWrapper() == null ? "" : "_item"));
        Map<String, Object> keys = map("target_match", otherKey(target), "relation", link.usualRelation());
        if (column.itemWrapper() == null) {
            node(pipeline, target, role, true);
            Map<String, Object> step = map("source_role", ownRole, "target_role", role);
            step.putAll(keys);
            pipeline.item("edge", step);
        } else {
            node(pipeline.item("key", column.name()).under("pipeline"), target, role, true);
            edgesDown(ownRole, target, role, keys);
        }
    }

    private void nested(Table.Nested child, String ownRole) {
        String role = roles.take(child.column().plainName() + "_item");
        YamlBlock steps = pipeline.item("key", child.column().name()).under("pipeline");
        new PipelineWriter(child.table(), steps, roles).steps(role);
        edgesDown(
                ownRole,
                Objects.requireNonNull(child.table().vertex),
                role,
                map("relation", child.relation(), "properties_from", renamed(child.edgeProperties(), false)));
    }

    /** An end at a deeper level can be named only by its type. */
    private void edgesDown(String ownRole, Node target, String role, Map<String, Object> keys) {
        for (Kind kind : target.kinds) {
            Map<String, Object> step = map("source_role", ownRole, "target", kind.name(), "match_target", role);
            step.putAll(keys);
            pipeline.item("edge", step);
        }
    }

    /** The secondary identity by which an end is looked up, if it is. */
    private static @Nullable List<String> otherKey(Node end) {
        String property = end.match == null ? null : end.match.key().property();
        return property == null ? null : List.of(property);
    }

    private static void node(YamlBlock steps, Node node, @Nullable String role, boolean isEnd) {
        Map<String, String> from = new LinkedHashMap<>();
        Column id = node.id;
        List<String> otherKey = otherKey(node);
        if (id != null && node.separator == null && (isEnd || !id.name().equals("id"))) {
            from.put(
                    otherKey == null ? "id" : otherKey.getFirst(),
                    Objects.requireNonNullElse(id.itemWrapper(), id.name()));
        }
        from.putAll(renamed(node.properties, isEnd));
        if (id != null && node.match != null) {
            doubts(id, node.match).forEach(steps::comment);
        }
        Map<String, Object> step = typeKeys(steps, node, isEnd);
        step.putAll(map("role", role, "from", from, "lookup_only", otherKey == null ? null : true));
        if (isEnd && !step.containsKey("among")) {
            step.put("extraction_scope", "mapped_only");
        }
        if (step.containsKey("vertex")) {
            steps.item(step);
        } else {
            steps.item("vertex_router", step);
        }
    }

    private static Stream<String> doubts(Column column, ForeignKeys.Match match) {
        String target = match.key().type();
        Stream.Builder<String> doubts = Stream.builder();
        if (match.clue().compareTo(ForeignKeys.Clue.KEY_NAME) > 0) {
            doubts.add("A guess: " + column.name() + " refers to " + target + ", since its values are ids there.");
        }
        if (match.share() < 1) {
            long percent = (long) Math.ceil(100 * (1 - match.share()));
            doubts.add("About " + percent + "% of the different values in " + column.name() + " are not in " + target
                    + ".");
        }
        if (match.key().property() != null) {
            doubts.add("If several " + target + " share one " + match.key().property() + ", there is an edge to each.");
        }
        return doubts.build();
    }

    /** The keys that give a step its type, after a comment on them. */
    private static Map<String, Object> typeKeys(YamlBlock steps, Node node, boolean isEnd) {
        List<String> kinds = node.kinds.stream().map(Kind::name).toList();
        Column type = node.typeColumn;
        if (node.separator != null) {
            steps.comment("One column holds both type and id, as in Type" + node.separator + "ID.");
            return map("type_field", Objects.requireNonNull(node.id).name(), "type_separator", node.separator);
        }
        if (type != null) {
            if (type.isFirstItem() || Labels.hasSeveral(type)) {
                steps.comment("Of several labels, one is the type. All are kept in a list.");
            }
            return map("type_field", type.name(), "type_map", Labels.typeMap(type));
        }
        if (!isEnd || kinds.size() == 1) {
            return map("vertex", kinds.getFirst());
        }
        steps.comment(
                "The rows do not name this end's type, so its id is looked up. An id must be in only one of these.");
        return map("among", kinds);
    }

    /** Property to column, for those that copying by name would not fill. */
    private static Map<String, String> renamed(Map<String, Column> properties, boolean all) {
        Map<String, String> from = new LinkedHashMap<>();
        properties.forEach((property, column) -> {
            if (column.filled() > 0 && (all || !property.equals(column.name()))) {
                from.put(property, column.name());
            }
        });
        return from;
    }
}
