package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The graph that the tables hold: its vertex and edge types, and the types that an untyped end may have. */
final class Draft {
    /** Further edge types stay undeclared, and are loaded all the same. */
    private static final int MAX_EDGE_TYPES = 2000;
    /** So many ids are remembered, to tell which types an edge joins when its row does not say. */
    private static final int MAX_IDS = 300_000;

    private final List<Table> tables;
    private final Map<String, Kind> vertices = new LinkedHashMap<>();
    private final Map<String, String> relations = new HashMap<>();
    private final Map<Triple, Kind> edges = new LinkedHashMap<>();
    private final Map<Long, List<Kind>> kindsById = new HashMap<>();
    private boolean knowsAllIds = true;

    record Triple(String source, String relation, String target) {}

    private Draft(List<Table> tables) {
        this.tables = tables;
    }

    static Draft of(List<Sample> samples) throws IOException {
        Draft draft = new Draft(Tables.of(samples));
        List<Table> all = References.withNested(draft.tables);
        // Nested objects come last, so that they take the type of a table with their name.
        for (Table table :
                Stream.concat(draft.tables.stream(), all.stream()).distinct().toList()) {
            draft.observeVertices(table);
        }
        for (Table table : all) {
            for (Node end : table.ends().toList()) {
                draft.settle(table, end);
            }
            if (!table.links.isEmpty() || !table.nested.isEmpty() || table.recursion != null) {
                table.sample.forEachRow(row -> draft.observeEdges(table, row));
            }
        }
        return draft;
    }

    private void observeVertices(Table table) throws IOException {
        Node node = table.vertex;
        if (node == null) {
            return;
        }
        String fixed = node.fixedType;
        if (fixed != null && node.id == null) {
            node.fixedType = new FreeNames(vertices.keySet()).take(fixed);
        } else if (fixed != null && !tables.contains(table)) {
            node.fixedType = named(fixed).name();
        }
        table.sample.forEachRow(row -> observeVertex(node, row));
        Column labels = node.typeColumn;
        node.properties.forEach((property, column) -> {
            if (column.equals(labels)) {
                ValueType list = new ValueType(ValueType.Scalar.STRING, true, null, Labels.separator(column));
                node.kinds.forEach(kind -> kind.state(property, list));
            }
        });
    }

    private void observeVertex(Node node, Fields row) {
        List<String> ids = node.idsIn(row);
        Kind kind = ids.isEmpty() && node.id != null ? null : kindIn(node, row);
        if (kind == null) {
            return;
        }
        if (!node.kinds.contains(kind)) {
            node.kinds.add(kind);
        }
        kind.observe(row, node.properties);
        if (node.id == null) {
            kind.markBlank();
            return;
        }
        String id = ids.getFirst();
        String separator = node.separator;
        remember(separator == null ? id : id.substring(id.indexOf(separator) + separator.length()), kind);
    }

    private @Nullable Kind kindIn(Node node, Fields row) {
        String type = node.isRouted() ? node.typeIn(row) : node.fixedType;
        return type == null ? null : kind(type);
    }

    private void remember(String id, Kind kind) {
        if (kindsById.size() >= MAX_IDS) {
            knowsAllIds = false;
        } else {
            kindsById.merge(
                    ValueSample.hash(id),
                    List.of(kind),
                    (known, added) -> known.contains(kind)
                            ? known
                            : Stream.concat(known.stream(), added.stream()).toList());
        }
    }

    private Kind kind(String type) {
        return vertices.computeIfAbsent(Names.loose(type), unused -> new Kind(Converter.trim(type)));
    }

    /** The type of this name, also in the singular or the plural. */
    private Kind named(String name) {
        Optional<Kind> known = vertices.values().stream()
                .filter(kind -> !kind.isBlank() && Words.isSameKind(kind.name(), name))
                .findFirst();
        return known.orElseGet(() -> kind(vertices.containsKey(Names.loose(name)) ? name + "_item" : name));
    }

    /** Decides which types an end may have, if its rows do not say: by the key it refers to, its name, or its ids. */
    private void settle(Table table, Node end) throws IOException {
        ForeignKeys.Match match = end.match;
        if (match != null) {
            end.separator = match.key().vertex().separator;
            String property = match.key().property();
            if (property != null) {
                match.key().vertex().kinds.forEach(kind -> kind.otherKeys().add(property));
            }
        }
        if (end.isRouted()) {
            return;
        }
        if (match == null && end.fixedType != null) {
            end.kinds.add(named(end.fixedType));
            return;
        }
        List<Kind> all = match == null ? inIdSpaceOf(end) : match.key().vertex().kinds;
        if (all.size() == 1 && (match != null || idSpace(end) != null)) {
            end.kinds.addAll(all);
            return;
        }
        Set<Kind> withSome = new LinkedHashSet<>();
        Set<Kind> withAll = new LinkedHashSet<>(all);
        table.sample.forEachRow(row -> end.idsIn(row).forEach(id -> {
            List<Kind> kinds = kindsOf(id, all);
            if (!kinds.isEmpty()) {
                withSome.addAll(kinds);
                withAll.retainAll(kinds);
            }
        }));
        boolean isPlain = withAll.size() == 1 && knowsAllIds;
        if (withSome.isEmpty()) {
            end.kinds.add(kind(Objects.requireNonNullElse(idSpace(end), "node")));
        } else {
            end.kinds.addAll(isPlain ? withAll : withSome);
        }
    }

    private static @Nullable String idSpace(Node node) {
        return node.id == null ? null : node.id.heading().idSpace();
    }

    /** All types with ids or, for {@code :START_ID(Person)}, those from files with {@code :ID(Person)}. */
    private List<Kind> inIdSpaceOf(Node end) {
        String space = idSpace(end);
        Set<Kind> kinds = new LinkedHashSet<>(space == null ? vertices.values() : List.of());
        for (Table table : tables) {
            if (space != null && table.vertex != null && space.equals(idSpace(table.vertex))) {
                kinds.addAll(table.vertex.kinds);
            }
        }
        kinds.removeIf(Kind::isBlank);
        return new ArrayList<>(kinds);
    }

    /** Those of the possible types that have this id, or may have it. */
    private List<Kind> kindsOf(String id, List<Kind> possible) {
        return kindsById.getOrDefault(ValueSample.hash(id), knowsAllIds ? List.of() : possible).stream()
                .filter(possible::contains)
                .toList();
    }

    private void observeEdges(Table table, Fields row) {
        Node vertex = table.vertex;
        List<Kind> own = vertex == null
                ? List.of()
                : Stream.ofNullable(kindIn(vertex, row)).toList();
        for (Table.Link link : table.links) {
            String relation = Objects.requireNonNullElse(Sample.textOf(row, link.relation()), link.usualRelation());
            List<Kind> sources = vertex == null ? observeEnd(link.source(), row) : own;
            observeEdge(sources, relation, observeEnd(link.target(), row), row, link.properties());
        }
        for (Table.Nested child : table.nested) {
            observeNested(own, row, child);
        }
        if (table.recursion != null) {
            observeNested(own, row, new Table.Nested(table.recursion, table, Map.of()));
        }
    }

    private void observeNested(List<Kind> own, Fields row, Table.Nested child) {
        Node node = Objects.requireNonNull(child.table().vertex);
        Sample.forEachObject(row, child.column(), object -> {
            List<Kind> targets = Stream.ofNullable(kindIn(node, object)).toList();
            observeEdge(own, child.relation(), targets, object, child.edgeProperties());
        });
    }

    private void observeEdge(
            List<Kind> sources, String given, List<Kind> targets, Fields row, Map<String, Column> properties) {
        String relation = relations.computeIfAbsent(Names.loose(given), unused -> Converter.trim(given));
        for (Kind source : sources) {
            for (Kind target : targets) {
                Triple triple = new Triple(source.name(), relation, target.name());
                if (edges.size() < MAX_EDGE_TYPES || edges.containsKey(triple)) {
                    edges.computeIfAbsent(triple, unused -> new Kind(relation)).observe(row, properties);
                }
            }
        }
    }

    /** For each id that the row has for this end, the types that it may have. */
    private List<Kind> observeEnd(Node end, Fields row) {
        List<Kind> kinds = new ArrayList<>();
        for (String id : end.idsIn(row)) {
            String separator = end.separator;
            String type = separator == null || !id.contains(separator)
                    ? end.typeIn(row)
                    : id.substring(0, id.indexOf(separator));
            if (type != null) {
                kind(type).observe(row, end.properties);
                kinds.add(kind(type));
            } else {
                kinds.addAll(end.kinds.size() <= 1 ? end.kinds : kindsOf(id, end.kinds));
            }
        }
        return kinds;
    }

    List<Table> tables() {
        return tables;
    }

    Collection<Kind> vertices() {
        return vertices.values();
    }

    Map<Triple, Kind> edges() {
        return edges;
    }
}
