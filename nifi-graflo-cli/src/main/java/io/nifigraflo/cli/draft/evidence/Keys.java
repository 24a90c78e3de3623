package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns, and the combinations of them, in which a table's rows all differ. */
public final class Keys {
    /** Real keys have the odd duplicate. */
    private static final double NEARLY_ALL = 0.98;

    private static final double MOST = 0.8;
    private static final int MAX_KEYS = 30;
    private static final int LEADING_COLUMNS = 6;
    private static final int MAX_COMBINED = 4;
    private static final int MAX_TRIED = 8;
    private static final Set<String> KNOWN_IDS = Set.of("sku", "login", "username", "isbn", "doi");
    /** What names a nested object, if it recurs. */
    private static final Set<String> NESTED_NAMES = Set.of("code", "name");

    private final List<Profile> tables;
    private final Set<Column> doubted;
    private final Map<Profile, Optional<Column>> named = new HashMap<>();

    /** @param doubted columns that are to be no key */
    public Keys(List<Profile> tables, Set<Column> doubted) {
        this.tables = tables;
        this.doubted = doubted;
    }

    /** Whether some table has sources and targets. Such files are a graph already, and list all its vertices. */
    public boolean isAGraph() {
        return tables.stream()
                .anyMatch(
                        table -> table.columns().stream().filter(Naming::isEnd).count() > 1);
    }

    /** The column that is named as the rows' id, if its values allow that. */
    public @Nullable Column namedId(Profile table) {
        return named.computeIfAbsent(table, this::findNamedId).orElse(null);
    }

    private Optional<Column> findNamedId(Profile table) {
        boolean repeats = table.isNested() || table.recursion() != null;
        List<Column> usable = table.columns().stream()
                .filter(column -> column.couldHoldIds() && !doubted.contains(column))
                .filter(column -> !repeats || column.filled() == table.count())
                .toList();
        Stream<Predicate<Column>> names = Stream.of(
                column -> Naming.hasRole(column, "ID"),
                column -> Naming.isNamed(column, Set.of("id")) && column.filled() == table.count(),
                column -> Naming.ofOwnId(table, column) == Naming.Clue.TABLE_NAME
                        && column.words().getLast().equals("id"),
                // The key of {"key": "colour", "value": "red"} is no id.
                column -> Naming.isPlainId(column)
                        && (table.column("value") == null || column.words().contains("id")),
                column -> Naming.ofOwnId(table, column) == Naming.Clue.TABLE_NAME,
                column -> Naming.isNamed(column, KNOWN_IDS) && (repeats || isOnlyLikelyId(table, column)),
                column -> repeats
                        && Naming.isNamed(column, NESTED_NAMES)
                        && table.column("value") == null
                        && column.sample().estimate() > 2
                        && recurs(table, column));
        return names.flatMap(test -> usable.stream().filter(test))
                .filter(column -> repeats ? !numbersItems(table, column) : tellsApart(table, column))
                .findFirst()
                .map(id -> Naming.isNamed(id, NESTED_NAMES) ? leftmostLike(table, id, usable) : id);
    }

    private static boolean isOnlyLikelyId(Profile table, Column column) {
        Column first = table.columns().getFirst();
        return table.variety(column) == 1
                && column.filled() == table.count()
                && !Naming.hasIdSuffix(first)
                && !(first.couldHoldIds() && table.variety(first) == 1);
    }

    /** A plain id may recur in each part of its table, and for each type of a graph's vertices. */
    private boolean tellsApart(Profile table, Column id) {
        return table.variety(id) >= MOST
                || determinesAll(table, id)
                || (Naming.isPlainId(id)
                        && (table.variety(id) * table.origins().size() >= MOST
                                || (isAGraph()
                                        && table.columns().stream()
                                                .anyMatch(type -> type.couldHoldKinds()
                                                        && table.variety(type) < 0.5
                                                        && table.varietyInHead(List.of(id, type)) == 1))));
    }

    /** In its own table, or in another with the same columns. */
    private boolean recurs(Profile table, Column name) {
        boolean isAllAlike = determinesAll(table, name);
        if (!isAllAlike
                && (isAGraph()
                        || table.recursion() != null
                        || table.columns().stream().anyMatch(Naming::hasIdSuffix))) {
            // The object is more likely a remark, or a line that refers to something.
            return false;
        }
        return table.variety(name) < (isAllAlike ? 1 : References.MOST)
                || tables.stream()
                        .filter(other ->
                                !other.equals(table) && (other.hasColumnsOf(table) || table.hasColumnsOf(other)))
                        .flatMap(other -> Stream.ofNullable(other.column(name.name())))
                        .anyMatch(other -> other.sample().overlap(name.sample()) > 0);
    }

    /** A slug that stands before the name, and tells the same objects apart, is the better id. */
    private static Column leftmostLike(Profile table, Column name, List<Column> usable) {
        return usable.stream()
                .filter(other -> other.sample().estimate() == name.sample().estimate() && table.determines(name, other))
                .findFirst()
                .orElse(name);
    }

    /** Whether it only numbers the items of each list, so that one number stands for anything. */
    private static boolean numbersItems(Profile table, Column id) {
        return id.holdsNumbers()
                && table.columns().size() > 1
                && table.columns().stream().noneMatch(other -> !other.equals(id) && table.determines(id, other));
    }

    private static boolean determinesAll(Profile table, Column id) {
        return table.columns().stream().allMatch(other -> table.determines(id, other));
    }

    /** The single columns that others may refer to, the likeliest to be the id first. */
    public List<Key> of(Profile table) {
        if (table.selection() != null && table.selection().filled()) {
            // They are the edges of a file that has vertices too.
            return List.of();
        }
        Stream<Column> others = table.isNested()
                ? Stream.empty()
                : table.columns().stream().filter(column -> couldBeKey(table, column));
        return Stream.concat(Stream.ofNullable(namedId(table)), others)
                .distinct()
                .limit(MAX_KEYS)
                .map(column -> new Key(table, column))
                .toList();
    }

    private boolean couldBeKey(Profile table, Column column) {
        return couldBePart(table, column)
                && column.couldHoldIds()
                && column.filled() * 2 > table.count()
                && table.variety(column)
                        >= (Naming.ofOwnId(table, column) == Naming.Clue.TABLE_NAME
                                ? MOST
                                : column.equals(table.columns().getFirst()) && !column.holdsNumbers()
                                        ? References.MOST
                                        : NEARLY_ALL)
                && !Naming.isEnd(column)
                && !completesKey(table, column);
    }

    /** A student who seldom takes two courses is still no key of the enrolments, if the columns up to that one are. */
    private static boolean completesKey(Profile table, Column column) {
        int place = table.columns().indexOf(column);
        List<Column> before = table.columns().subList(0, place);
        return place > 0
                && place < MAX_COMBINED
                && table.varietyInHead(before) < MOST
                && !table.isUnique(List.of(column))
                && table.isUnique(table.columns().subList(0, place + 1));
    }

    private boolean couldBePart(Profile table, Column column) {
        return column.isScalar()
                && !doubted.contains(column)
                && (column.type() != Scalar.DOUBLE || column.holdsNumbers())
                && !isRowNumber(table, column);
    }

    /** Whether it only numbers the rows: without a name, as pandas does, or under the same name in several tables. */
    public boolean isRowNumber(Profile table, Column column) {
        return isIndex(column)
                || (isCounter(table, column)
                        && tables.stream().noneMatch(other -> Naming.ofOwnId(other, column) != Naming.Clue.NONE)
                        && tables.stream()
                                        .filter(other -> isCounter(other, other.column(column.name())))
                                        .map(Profile::count)
                                        .distinct()
                                        .count()
                                > 2);
    }

    public static boolean isIndex(Column column) {
        return column.name().matches("_column_1|Unnamed: 0") && column.type() == Scalar.INT;
    }

    private static boolean isCounter(Profile table, @Nullable Column column) {
        return column != null && !Naming.isPlainId(column) && column.countsUp() && column.greatest() == table.count();
    }

    /**
     * Combinations of the leading columns in which the first rows all differ, leftmost first. Whether the other rows
     * do is for {@link Profile#isUnique} to say, at the cost of a reading.
     */
    public List<Key> combinations(Profile table) {
        List<Column> leading = table.columns().stream()
                .limit(LEADING_COLUMNS)
                .filter(column -> couldBePart(table, column) && column.filled() == table.count())
                .toList();
        List<Key> found = new ArrayList<>();
        for (int subset = 1; subset < 1 << leading.size() && found.size() < MAX_TRIED; subset++) {
            List<Column> columns = BitSet.valueOf(new long[] {subset}).stream()
                    .mapToObj(leading::get)
                    .toList();
            // A lone number after the first column is a measure, and all columns together tell nothing.
            boolean isPlausible = columns.size() == 1
                    ? columns.getFirst().couldHoldIds()
                            && table.variety(columns.getFirst()) == 1
                            && (columns.getFirst().equals(table.columns().getFirst())
                                    || !columns.getFirst().holdsNumbers()
                                    || Naming.hasIdSuffix(columns.getFirst()))
                    : columns.size() <= MAX_COMBINED
                            && columns.size() < table.columns().size();
            if (isPlausible && table.varietyInHead(columns) == 1) {
                found.add(new Key(table, columns));
            }
        }
        return found;
    }
}
