package io.nifigraflo.cli.draft;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the nested objects that are vertices: those with an id, and those that hold such. */
final class Nesting {
    private static final int MAX_DEPTH = 4;
    /** Each costs a reading of the file, and memory. */
    private static final int MAX_TRIED = 100;
    /** So many objects are remembered, to see whether one id always means one thing. */
    private static final int MAX_COMPARED = 5000;

    private static final Set<String> NESTED_IDS = Set.of("sku", "login", "username", "isbn", "doi");

    private int tried;

    private Nesting() {}

    /** The table of a sample's rows, with the tables nested in them. */
    static Table find(Sample sample, RoleFinder.Context context) throws IOException {
        Nesting nesting = new Nesting();
        Column recursion = recursion(sample);
        Table table = recursion == null
                ? new RoleFinder(sample, context).find()
                : new RoleFinder(sample.withDescendantsIn(recursion), RoleFinder.Context.NESTED).find();
        nesting.addNested(table, recursion, 1);
        return table;
    }

    /** The column whose objects are like the rows themselves, and hold that column in turn. */
    private static @Nullable Column recursion(Sample sample) throws IOException {
        Column id = new RoleFinder(sample, RoleFinder.Context.NESTED).namedId();
        for (Column column : sample.columns()) {
            Sample below = id != null && column.holdsObjects() ? sample.nestedIn(column) : null;
            if (id != null
                    && below != null
                    && below.column(id.name()) != null
                    && (below.column(column.name()) != null || column.isNamed(Clues.OWN_KIND))) {
                return column;
            }
        }
        return null;
    }

    private void addNested(Table table, @Nullable Column recursion, int depth) throws IOException {
        Node vertex = table.vertex;
        if (vertex == null) {
            return;
        }
        table.recursion = recursion == null ? null : table.sample.column(recursion.name());
        vertex.properties.values().remove(table.recursion);
        for (Column column : List.copyOf(vertex.properties.values())) {
            if (column.holdsObjects()) {
                Table.Nested child = depth <= MAX_DEPTH && tried++ < MAX_TRIED ? child(table, column, depth) : null;
                if (child == null) {
                    table.notes.add(
                            "No id tells the objects in " + column.name() + " apart, so they are stored as they are.");
                } else {
                    table.nested.add(child);
                    vertex.properties.values().remove(column);
                }
            }
        }
    }

    private Table.@Nullable Nested child(Table parent, Column column, int depth) throws IOException {
        Sample objects = parent.sample.nestedIn(column);
        if (objects == null || objects.rows() == 0) {
            return null;
        }
        Column recursion = recursion(objects);
        Sample sample = recursion == null ? objects : objects.withDescendantsIn(recursion);
        RoleFinder roles = new RoleFinder(sample, RoleFinder.Context.NESTED);
        Column id = id(sample, roles.namedId());
        Table table = roles.vertices(id);
        table.notes.clear();
        table.hasNamedId = true;
        Node vertex = Objects.requireNonNull(table.vertex);
        addNested(table, recursion, depth + 1);
        if (id == null) {
            return table.nested.isEmpty() ? null : new Table.Nested(column, table, Map.of());
        }
        List<Column> ofEdge = varying(sample, id, List.copyOf(vertex.properties.values()));
        String referred = RoleFinder.referredType(id);
        if (referred != null && !Words.isSameKind(referred, sample.name()) && !id.isNamed(RoleFinder.IDS)) {
            // An order's line with a product_id: the rest of the line is about the edge.
            vertex.fixedType = referred;
            ofEdge = vertex.properties.values().stream()
                    .filter(other -> !Words.mentions(other.plainName(), referred))
                    .toList();
        } else if (id.holdsNumbers() && !ofEdge.isEmpty() && ofEdge.size() == vertex.properties.size()) {
            // Such ids only number the items of each list.
            return null;
        }
        if (!ofEdge.isEmpty()) {
            table.notes.add("What may differ for one " + id.name() + " is stored on the edge.");
        }
        vertex.properties.values().removeAll(ofEdge);
        return new Table.Nested(column, table, RoleFinder.properties(ofEdge, "edge"));
    }

    /** Every object must have it, or some would be lost. */
    private static @Nullable Column id(Sample sample, @Nullable Column named) {
        List<Column> candidates = new ArrayList<>();
        if (named != null) {
            candidates.add(named);
        }
        sample.columns().stream()
                .filter(column -> column.couldHoldIds() && column.isNamed(NESTED_IDS))
                .forEach(candidates::add);
        List<Column> references = sample.columns().stream()
                .filter(column -> RoleFinder.referredType(column) != null)
                .toList();
        if (references.size() == 1) {
            candidates.addAll(references);
        }
        // The key of {"key": "colour", "value": "red"} is no id.
        return candidates.stream()
                .filter(column -> column.filled() == sample.rows())
                .filter(column -> sample.column("value") == null || !column.isNamed(Set.of("key")))
                .findFirst()
                .orElse(null);
    }

    /** The columns in which objects with the same id often differ. */
    private static List<Column> varying(Sample sample, Column id, List<Column> columns) throws IOException {
        Map<Long, int[]> firstValues = new HashMap<>();
        Set<Long> repeated = new HashSet<>();
        Map<Column, Set<Long>> differing = new HashMap<>();
        sample.forEachRow(row -> {
            long key = ValueSample.hash(String.valueOf(Sample.textOf(row, id)));
            int[] values = columns.stream()
                    .mapToInt(column -> Objects.hashCode(column.valueIn(row)))
                    .toArray();
            int[] first = firstValues.get(key);
            if (first != null) {
                repeated.add(key);
                for (int i = 0; i < values.length; i++) {
                    if (values[i] != first[i] && values[i] != 0 && first[i] != 0) {
                        differing
                                .computeIfAbsent(columns.get(i), unused -> new HashSet<>())
                                .add(key);
                    }
                }
            } else if (firstValues.size() < MAX_COMPARED) {
                firstValues.put(key, values);
            }
        });
        return columns.stream()
                .filter(column -> differing.getOrDefault(column, Set.of()).size() * 10 > repeated.size())
                .toList();
    }

    /** Gives one type to nested tables that have some object in common, such as a post's author and its editor. */
    static void shareTypes(List<Table> tables) {
        List<Table.Nested> all = References.withNested(tables).stream()
                .flatMap(table -> table.nested.stream())
                .filter(child -> vertexOf(child).id != null && vertexOf(child).fixedType != null)
                .toList();
        for (int later = 1; later < all.size(); later++) {
            Table.Nested child = all.get(later);
            for (Table.Nested earlier : all.subList(0, later)) {
                String one = typeOf(earlier);
                String other = typeOf(child);
                if (!Words.isSameKind(one, other)
                        && earlier.column().sample().overlaps(child.column().sample())) {
                    boolean hasFile = tables.stream().anyMatch(table -> Words.isSameKind(table.sample.name(), other));
                    boolean keepsOther = hasFile || firstPlace(all, other) < firstPlace(all, one);
                    rename(all, keepsOther ? one : other, keepsOther ? other : one);
                }
            }
        }
    }

    private static int firstPlace(List<Table.Nested> all, String type) {
        return all.stream().map(Nesting::typeOf).toList().indexOf(type);
    }

    private static void rename(List<Table.Nested> all, String type, String shared) {
        for (Table.Nested child : all) {
            if (Words.isSameKind(typeOf(child), type)) {
                vertexOf(child).fixedType = shared;
                child.table().notes.add("A guess: these objects are " + shared + " too, since some occur as both.");
            }
        }
    }

    private static Node vertexOf(Table.Nested child) {
        return Objects.requireNonNull(child.table().vertex);
    }

    private static String typeOf(Table.Nested child) {
        return Objects.requireNonNull(vertexOf(child).fixedType);
    }
}
