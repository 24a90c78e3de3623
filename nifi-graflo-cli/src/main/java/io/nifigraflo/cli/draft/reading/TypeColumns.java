package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Labels;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns that name a vertex's type or an edge's relation. */
final class TypeColumns {
    private static final Set<String> TYPES =
            Set.of("type", "kind", "node type", "node label", "vertex type", "entity type", "object type");
    /** These may as well hold a name to display. */
    private static final Set<String> PERHAPS_TYPES = Set.of("label", "labels", "class");

    /** What Gephi's column "Type" holds. */
    private static final Set<String> DIRECTIONS = Set.of("directed", "undirected");

    private static final List<String> RELATIONS = List.of(
            "predicate",
            "relation",
            "relationship",
            "relation type",
            "relationship type",
            "rel",
            "rel type",
            "edge type",
            "metaedge",
            "edge",
            "link",
            "link type",
            "interaction",
            "label",
            "type",
            "kind");

    /** The types that rows of edges name for their ends, in lower case. */
    private final Set<String> endTypes = new HashSet<>();

    private final Set<Column> doubted;

    TypeColumns(Map<Profile, List<Column>> ends, Set<Column> doubted) {
        this.doubted = doubted;
        ends.forEach((table, columns) -> {
            for (Naming.End end : Naming.End.values()) {
                Column type = ofEnd(table, end);
                Column id = end.of(columns);
                endTypes.addAll(
                        type != null ? typesIn(type) : id.typeSeparator() == null ? Set.of() : loosely(id.prefixes()));
            }
        });
    }

    static boolean isNamedAsType(Column column) {
        return Naming.isNamed(column, TYPES) || Naming.isNamed(column, PERHAPS_TYPES);
    }

    /** In APOC's and STIX's exports, such a column only says whether the row is a vertex or an edge. */
    static boolean saysOnlySort(Column column) {
        return Naming.isNamed(column, TYPES)
                && List.of(Set.of("node"), Set.of("relationship")).contains(column.kinds());
    }

    static boolean arePrefixes(Column types, Column id) {
        return loosely(id.prefixes()).equals(loosely(types.kinds()));
    }

    private static Set<String> loosely(Collection<String> names) {
        return names.stream().map(Names::loose).collect(Collectors.toSet());
    }

    private static Set<String> typesIn(Column column) {
        return loosely(
                column.kinds().stream().map(cell -> Labels.typeOf(cell, column)).toList());
    }

    @Nullable
    Column ofEnd(Profile table, Naming.End end) {
        return first(
                table,
                Stream.of(column -> end.rest(column)
                        .filter(rest -> TYPES.contains(rest) || PERHAPS_TYPES.contains(rest))
                        .isPresent()));
    }

    @Nullable
    Column relation(Profile table, long edges) {
        Predicate<Column> marked =
                column -> Naming.hasRole(column, "TYPE") || column.name().matches("~label|_type");
        Stream<Predicate<Column>> named = RELATIONS.stream()
                .map(name -> column -> Naming.isNamed(column, Set.of(name))
                        && !saysOnlySort(column)
                        && !DIRECTIONS.containsAll(loosely(column.kinds()))
                        && (column.filled() >= edges || !TYPES.contains(name)));
        Predicate<Column> middleOfTriple = column -> table.columns().size() == 3
                && table.columns().indexOf(column) == 1
                && repeats(column)
                && Naming.seemsIds(column);
        return first(
                table,
                Stream.of(Stream.of(marked), named, Stream.of(middleOfTriple)).flatMap(tests -> tests));
    }

    /** @param isOneType whether its ties to other tables show that, whatever its column "type" says */
    @Nullable
    Column ofVertices(Profile table, Column id, boolean isOneType) {
        Stream<Predicate<Column>> tests = Stream.of(
                column -> Naming.hasRole(column, "LABEL")
                        || (column.name().endsWith(Flattener.FIRST) && isNamedAsType(column)),
                column -> Naming.isMarked(column) && isNamedAsType(column),
                this::holdsEndTypes,
                column -> Naming.isNamed(column, Set.of("category")) && id.typeSeparator() != null,
                column -> !isOneType
                        && id.heading().role().isEmpty()
                        && !column.kinds().equals(Set.of("Feature"))
                        && (Naming.isNamed(column, TYPES) || (isNamedAsType(column) && repeats(column))));
        return first(
                table, tests.map(test -> test.and(column -> column.filled() == id.filled() && !column.equals(id))));
    }

    /** Whether its values are few for its rows, as those of a category are and those of a name are not. */
    private static boolean repeats(Column column) {
        return column.kinds().size() * 2L <= column.filled();
    }

    /** Whether most of its values are types that ends name, or most of those types are among its values. */
    private boolean holdsEndTypes(Column column) {
        long common = typesIn(column).stream().filter(endTypes::contains).count();
        return common * 2 > column.kinds().size() || (repeats(column) && common * 2 > endTypes.size());
    }

    /** The first column that passes the first test, or else the second, and so on. */
    private @Nullable Column first(Profile table, Stream<Predicate<Column>> tests) {
        return tests.flatMap(test -> table.columns().stream()
                        .filter(column -> column.couldHoldKinds() && !doubted.contains(column) && test.test(column)))
                .findFirst()
                .orElse(null);
    }
}
