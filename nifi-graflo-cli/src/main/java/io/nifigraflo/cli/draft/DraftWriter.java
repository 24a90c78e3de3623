package io.nifigraflo.cli.draft;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a draft as a manifest, with comments on what was guessed. */
final class DraftWriter {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null|true|false)$)[A-Za-z_][\\w-]*");
    private static final Pattern COLLECTION_NAME = Pattern.compile("[A-Za-z][\\w-]{0,99}");
    private static final int MAX_STORAGE_NAME = 90;

    private final Draft draft;
    private final StringBuilder yaml = new StringBuilder();

    private DraftWriter(Draft draft) {
        this.draft = draft;
    }

    static String write(Draft draft) {
        DraftWriter writer = new DraftWriter(draft);
        writer.schema();
        writer.resourcesAndBindings();
        return writer.yaml.toString();
    }

    private void schema() {
        line(0, "# A first manifest, guessed from the files. Read it, then try it with: nifi-graflo check MANIFEST");
        line(0, "schema:");
        line(1, "metadata: {name: graph}");
        line(1, "graph:");
        line(2, "vertex_config:");
        line(3, "# Each type has the columns that its rows fill. A property without a type stays as the file has it.");
        line(3, "vertices:");
        for (Kind kind : draft.vertices()) {
            line(4, "- name: " + flow(kind.name()));
            line(
                    5,
                    kind.isBlank()
                            ? "blank: true # no column tells rows apart, so each row is a vertex"
                            : "identity: [id]");
            line(
                    5,
                    "properties: "
                            + flow(Stream.concat(Stream.of("id"), kind.declarations().stream())
                                    .toList()));
        }
        line(2, "edge_config:");
        line(3, draft.edges().isEmpty() ? "edges: []" : "edges:");
        draft.edges().forEach((triple, kind) -> {
            Map<String, Object> edge = new LinkedHashMap<>();
            edge.put("source", triple.source());
            edge.put("target", triple.target());
            edge.put("relation", triple.relation());
            if (!kind.declarations().isEmpty()) {
                edge.put("properties", kind.declarations());
            }
            line(4, "- " + flow(edge) + " # " + kind.rows() + (kind.rows() == 1 ? " row" : " rows"));
        });
        storageNames();
    }

    private void storageNames() {
        List<String> types = draft.vertices().stream().map(Kind::name).toList();
        Set<String> taken = new HashSet<>(types);
        List<String> forbidden = types.stream()
                .filter(COLLECTION_NAME.asMatchPredicate().negate())
                .toList();
        if (!forbidden.isEmpty()) {
            line(1, "db_profile:");
            line(2, "# ArangoDB does not allow these as names of collections.");
            line(2, "vertex_storage_names:");
        }
        for (String type : forbidden) {
            String ascii = Normalizer.normalize(type, Normalizer.Form.NFD)
                    .replaceAll("\\p{M}", "")
                    .replaceAll("[^\\w-]+", "_");
            String legal = ascii.matches("[A-Za-z].*") ? ascii : ascii.equals("_") ? "type" : "type_" + ascii;
            line(
                    3,
                    flow(type) + ": "
                            + flow(unique(legal.substring(0, Math.min(legal.length(), MAX_STORAGE_NAME)), taken)));
        }
    }

    private void resourcesAndBindings() {
        Set<String> taken = new HashSet<>();
        List<String> connectors = new ArrayList<>();
        line(0, "");
        line(0, "ingestion_model:");
        line(1, "resources:");
        for (Layout layout : draft.layouts()) {
            Sample sample = layout.sample();
            String name = unique(sample.stem().replace('=', '_'), taken);
            resource(name, layout);
            String regex = "^" + sample.filename().replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0") + "$";
            connectors.add("- {resource_name: %s, sub_path: %s, regex: %s}"
                    .formatted(flow(name), flow(sample.folder()), flow(regex)));
        }
        line(0, "");
        line(0, "bindings:");
        line(1, "# A relative sub_path starts at this manifest's folder.");
        line(1, "connectors:");
        connectors.forEach(connector -> line(2, connector));
    }

    private void resource(String name, Layout layout) {
        Layout.Node vertex = layout.vertex();
        Layout.Link link = layout.link();
        line(2, "- name: " + flow(name));
        if (!layout.sample().encoding().equals(StandardCharsets.UTF_8)) {
            line(3, "encoding: " + flow(layout.sample().encoding().name()));
        }
        if (link != null) {
            line(3, "infer_edges: false");
        }
        line(3, "pipeline:");
        if (layout.sample().columns().stream().anyMatch(Column::holdsObjectsOrLists)) {
            line(4, "# Nested objects and lists are stored as they are. A descend step would make vertices of them.");
        }
        if (vertex != null) {
            node(vertex, link == null ? null : "entity", false);
        }
        if (link != null) {
            node(link.source(), "source", true);
            node(link.target(), "target", true);
            edge(link, layout.sample().stem());
        }
    }

    private void node(Layout.Node node, @Nullable String role, boolean isEnd) {
        Map<String, String> from = new LinkedHashMap<>();
        Column id = node.id();
        if (id != null && node.separator() == null && !id.name().equals("id")) {
            from.put("id", id.name());
        }
        from.putAll(renamed(node.properties(), isEnd));
        Map<String, Object> step = typeKeys(node, isEnd);
        if (role != null) {
            step.put("role", role);
        }
        if (!from.isEmpty()) {
            step.put("from", from);
        }
        if (isEnd && !step.containsKey("among")) {
            step.put("extraction_scope", "mapped_only");
        }
        line(4, (step.containsKey("vertex") ? "- " : "- vertex_router: ") + flow(step));
    }

    /** The keys that give a step its type, after a comment on them. */
    private Map<String, Object> typeKeys(Layout.Node node, boolean isEnd) {
        Map<String, Object> keys = new LinkedHashMap<>();
        Column typeField = node.separator() == null ? node.typeColumn() : node.id();
        List<String> candidates =
                draft.candidates(node).stream().map(Kind::name).toList();
        if (typeField != null) {
            keys.put("type_field", typeField.name());
            String separator = node.separator();
            if (separator != null) {
                line(4, "# One column holds both type and id, as in Type" + separator + "ID.");
                keys.put("type_separator", separator);
            }
        } else if (!isEnd) {
            line(4, "# No column names a type, so the type is named after the file.");
            keys.put("vertex", draft.kind(String.valueOf(node.fixedType())).name());
        } else if (candidates.size() == 1) {
            keys.put("vertex", candidates.getFirst());
        } else {
            line(
                    4,
                    "# The rows do not name this end's type, so its id is looked up. An id must be in only one of these.");
            keys.put("among", candidates);
        }
        return keys;
    }

    private void edge(Layout.Link link, String usualRelation) {
        Map<String, Object> step = new LinkedHashMap<>();
        step.put("source_role", "source");
        step.put("target_role", "target");
        Column relation = link.relation();
        if (relation != null) {
            step.put("relation_field", relation.name());
        }
        if (relation == null
                || relation.filled()
                        < Objects.requireNonNull(link.source().id()).filled()) {
            line(4, "# Where no column names the relation, it is named after the file.");
            step.put("relation", usualRelation);
        }
        Map<String, String> from = renamed(link.properties(), false);
        if (!from.isEmpty()) {
            step.put("properties_from", from);
        }
        line(4, "- edge: " + flow(step));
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

    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }

    /** Text, or lists and maps of it, as YAML on one line. */
    private static String flow(@Nullable Object value) {
        return switch (value) {
            case List<?> items -> items.stream().map(DraftWriter::flow).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case null, default -> scalar(String.valueOf(value));
        };
    }

    private static String scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        if (text.codePoints().allMatch(DraftWriter::isPrintable)) {
            return "'" + text.replace("'", "''") + "'";
        }
        return text.codePoints()
                .mapToObj(c -> isPrintable(c) && c != '"' && c != '\\'
                        ? Character.toString(c)
                        : String.format(Locale.ROOT, "\\U%08x", c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private static boolean isPrintable(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    private void line(int depth, String text) {
        yaml.append("  ".repeat(depth)).append(text).append('\n');
    }
}
