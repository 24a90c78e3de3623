package io.nifigraflo.cli.draft;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns foreign keys into edges, and a table that only joins two others into one kind of edge. */
final class References {
    private static final int SHARED_START = 4;

    private final ForeignKeys keys;
    private final RoleFinder.Context context;

    private References(ForeignKeys keys, RoleFinder.Context context) {
        this.keys = keys;
        this.context = context;
    }

    /** The same tables with their references, each join table as one of edges. */
    static List<Table> resolve(List<Table> tables, RoleFinder.Context context) throws IOException {
        // A join table is found first, since a column of it that happens to be unique is no key.
        References first = new References(new ForeignKeys(withNested(tables)), context);
        tables.stream().flatMap(table -> table.withNested().skip(1)).forEach(nested -> first.adoptType(nested, tables));
        List<Table> resolved = tables.stream().map(first::asEdgesIfItJoins).toList();
        References second =
                resolved.equals(tables) ? first : new References(new ForeignKeys(withNested(resolved)), context);
        withNested(resolved).forEach(second::addReferences);
        return resolved;
    }

    static List<Table> withNested(List<Table> tables) {
        return tables.stream().flatMap(Table::withNested).toList();
    }

    private void adoptType(Table nested, List<Table> tables) {
        Node vertex = Objects.requireNonNull(nested.vertex);
        String type = vertex.id == null || vertex.isRouted() ? null : keys.typeWithIds(vertex.id, tables);
        if (type != null && !Words.isSameKind(type, nested.sample.name())) {
            vertex.fixedType = type;
            nested.notes.add("A guess: these objects are " + type + ", since their ids are there.");
        }
    }

    private Table asEdgesIfItJoins(Table table) {
        if (table.vertex == null || table.hasNamedId || !table.nested.isEmpty() || table.edgeMark != null) {
            return table;
        }
        List<Column> columns = table.sample.columns();
        List<Column> confirmed = columns.stream()
                .filter(column -> column.isScalar() && keys.match(table, column) != null)
                .toList();
        List<Column> ends = Stream.concat(
                        confirmed.stream(), columns.stream().filter(column -> RoleFinder.referredType(column) != null))
                .distinct()
                .limit(2)
                .sorted((one, other) -> columns.indexOf(one) - columns.indexOf(other))
                .toList();
        boolean hasOwnKey = columns.getFirst().equals(table.vertex.id) && !ends.contains(table.vertex.id);
        if (ends.size() < 2
                || confirmed.size() > 2
                || hasOwnKey
                || isKeyed(table, ends, confirmed)
                || ends.stream().anyMatch(end -> end.filled() < table.sample.rows() && !confirmed.isEmpty())) {
            return table;
        }
        return new RoleFinder(table.sample, context).edges(ends.getFirst(), ends.getLast());
    }

    /** Whether the first column, such as {@code cust_id}, is the table's own id under a name that is not the table's. */
    private static boolean isKeyed(Table table, List<Column> ends, List<Column> confirmed) {
        Column first = table.sample.columns().getFirst();
        String referred = RoleFinder.referredType(first);
        return first.equals(Objects.requireNonNull(table.vertex).id)
                && referred != null
                && !confirmed.contains(first)
                && (Words.mentions(table.sample.name(), referred)
                        || Words.stem(table.sample.name()).startsWith(referred))
                && !Words.mentions(table.sample.name(), String.valueOf(RoleFinder.referredType(ends.getLast())));
    }

    private void addReferences(Table table) {
        Node vertex = table.vertex;
        if (vertex == null) {
            table.links.forEach(link -> matchEnds(table, link));
            return;
        }
        if (isFromGraphDatabase(vertex)) {
            return;
        }
        List<Column> columns = new ArrayList<>(vertex.properties.values());
        if (vertex.id != null) {
            columns.addFirst(vertex.id);
        }
        for (Column column : columns) {
            ForeignKeys.Match match = keys.match(table, column);
            if (match != null) {
                Node target = new Node(column);
                target.match = match;
                String relation =
                        Words.relation(column.plainName(), List.of(match.key().type()));
                table.links.add(new Table.Link(vertex, target, null, relation, Map.of()));
                vertex.properties.values().remove(column);
            } else if (!column.equals(vertex.id)) {
                String why = keys.whyNoEdge(table, column);
                if (why != null) {
                    table.notes.add(why);
                }
            }
        }
    }

    /** Such an export lists all its edges, so a property that looks like a reference is only a property. */
    private static boolean isFromGraphDatabase(Node vertex) {
        Column id = vertex.id;
        Column type = vertex.typeColumn;
        return (id != null && (id.hasRole("ID") || id.name().equals("~id")))
                || (type != null
                        && (type.name().equals("_labels") || type.name().equals("labels.0")));
    }

    private void matchEnds(Table table, Table.Link link) {
        Map<Node, String> onlyNamed = new LinkedHashMap<>();
        for (Node end : List.of(link.source(), link.target())) {
            ForeignKeys.Match match = end.isRouted() ? null : keys.match(table, Objects.requireNonNull(end.id));
            // The ends of a graph's own edges may lie in any file, and are looked for in all.
            if (match != null && match.clue() != ForeignKeys.Clue.VALUES) {
                end.match = match;
            } else if (end.fixedType != null) {
                onlyNamed.put(end, end.fixedType);
            }
        }
        List<String> names = List.copyOf(onlyNamed.values());
        boolean areOneType = names.size() == 2
                && !names.getFirst().equals(names.getLast())
                && names.getFirst().regionMatches(0, names.getLast(), 0, SHARED_START);
        onlyNamed.forEach((end, type) -> {
            String column = Objects.requireNonNull(end.id).name();
            if (areOneType) {
                // As follower_id and followed_id are.
                end.fixedType = null;
            } else {
                table.notes.add("Only its name says that " + column + " holds ids of " + type + ".");
            }
        });
    }
}
