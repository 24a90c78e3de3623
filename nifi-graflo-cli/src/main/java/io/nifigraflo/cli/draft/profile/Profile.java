package io.nifigraflo.cli.draft.profile;

import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.cli.draft.source.Origin;
import io.nifigraflo.cli.draft.source.Rows;
import io.nifigraflo.graph.Fields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one reading shows of a table: of the rows of some files, or of the objects that are nested in a field of theirs.
 * Every row is seen, since a type may first occur in the last. Columns are compared with each other on the first rows.
 */
public final class Profile {
    static final int HEAD = 4000;
    static final int MAX_COLUMNS = 1000;

    private static final int MAX_NESTED_COLUMNS = 200;
    private static final int MAX_NESTED_TABLES = 100;
    private static final int MAX_DEPTH = 4;
    private static final int HASHES_PER_PASS = 4_000_000;

    private final String name;
    private final List<Origin> origins;
    private final Rows rows;
    private final Profile root;
    private final int depth;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<Column, Profile> nested = new LinkedHashMap<>();
    private final Map<List<Column>, Boolean> unique = new HashMap<>();
    private final Map<Column, Double> varieties = new HashMap<>();
    private final Dependencies dependencies = new Dependencies(this);
    private int nestedTables;
    private long count;
    private boolean tooWide;
    private boolean hasNullCells;
    private @Nullable String recursion;
    private @Nullable Selection selection;

    /** Which of their files' rows these are: those that fill the field, or those that do not. */
    public record Selection(String field, boolean filled) {}

    private Profile(String name, List<Origin> origins, Rows rows, @Nullable Profile parent) {
        this.name = name;
        this.origins = origins;
        this.rows = rows;
        this.root = parent == null ? this : parent.root;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** An empty profile, which is still to observe the rows. */
    Profile(String name, List<Origin> origins, Rows rows) {
        this(name, origins, rows, null);
    }

    static Profile of(String name, List<Origin> origins, Rows rows) {
        Profile profile = new Profile(name, origins, rows);
        rows.forEach(profile::observe);
        return profile;
    }

    /** Reads the table again, for those of its rows that fill the column or for those that do not. */
    public Profile where(Column column, boolean filled) {
        Profile part = of(name, origins, rows.where(row -> (Column.valueIn(row, column.name()) != null) == filled));
        part.selection = new Selection(column.name(), filled);
        return part;
    }

    /** Reads the table again, with the objects in this column, and theirs, as rows of its own. */
    public Profile withDescendantsIn(Column column) {
        Profile tree = new Profile(name, origins, rows.withDescendantsIn(column.name()), isNested() ? root : null);
        tree.recursion = column.name();
        tree.rows.forEach(tree::observe);
        return tree;
    }

    void observe(Fields row) {
        for (String field : row.names().asList()) {
            if (columns.size() == (isNested() ? MAX_NESTED_COLUMNS : MAX_COLUMNS) && !columns.containsKey(field)) {
                tooWide = true;
                return;
            }
            Column column = columns.computeIfAbsent(field, unused -> new Column(field, null));
            Object value = Column.valueIn(row, field);
            if (value == null) {
                hasNullCells |= row.get(field) == null;
            } else {
                column.observe(value, count);
                if (column.holdsObjects() && !field.equals(recursion)) {
                    observeNested(column, row);
                }
            }
        }
        count++;
    }

    private void observeNested(Column column, Fields row) {
        if (!nested.containsKey(column) && depth < MAX_DEPTH && root.nestedTables < MAX_NESTED_TABLES) {
            root.nestedTables++;
            nested.put(column, new Profile(column.plainName(), origins, rows.nestedIn(column.name()), this));
        }
        Profile objects = nested.get(column);
        if (objects != null && !objects.tooWide) {
            Flattener.objects(row, column.name()).forEach(objects::observe);
        }
    }

    /** The objects in a column; null if it has none, or if their keys are too many to be columns. */
    public @Nullable Profile nestedIn(Column column) {
        Profile objects = nested.get(column);
        return objects == null || objects.tooWide || objects.count == 0 ? null : objects;
    }

    /** Puts another reading of a column's objects in place of the first. */
    public void replaceNested(Column column, Profile objects) {
        nested.put(column, objects);
    }

    /** About how many different values the column has for each value: 1 if none is seen to repeat. */
    public double variety(Column column) {
        return varieties.computeIfAbsent(
                column, unused -> Math.min(column.sample().variety(), varietyInHead(List.of(column))));
    }

    /** Whether values repeat, although none does in the first rows. */
    public boolean repeatsOnlyLater(Column column) {
        return column.sample().variety() < 1 && varietyInHead(List.of(column)) == 1;
    }

    public double varietyInHead(List<Column> together) {
        long[] tuples = headTuples(together);
        return (double) LongStream.of(tuples).distinct().count() / Math.max(1, tuples.length);
    }

    /** For each of the first rows that fills all these columns, a hash of its values there. */
    public long[] headTuples(List<Column> together) {
        return head().mapToLong(row -> tuple(together, column -> column.at(row)))
                .filter(hash -> hash != 0)
                .toArray();
    }

    /** As {@link #headTuples} has it. */
    public static long tupleIn(Fields row, List<Column> together) {
        return tuple(together, column -> column.hashIn(row) == 0 ? 0 : Column.shortened(column.hashIn(row)));
    }

    private static long tuple(List<Column> together, ToLongFunction<Column> hashes) {
        long tuple = 0;
        for (Column column : together) {
            long hash = hashes.applyAsLong(column);
            if (hash == 0) {
                return 0;
            }
            tuple = ValueSample.combine(tuple, hash);
        }
        return tuple;
    }

    /** Whether rows that agree in one column nearly always agree in the other too, where they fill it. */
    public boolean determines(Column from, Column to) {
        Map<Integer, Integer> first = new HashMap<>();
        Set<Integer> repeated = new HashSet<>();
        Set<Integer> differing = new HashSet<>();
        head().filter(row -> from.at(row) != 0 && to.at(row) != 0).forEach(row -> {
            Integer earlier = first.putIfAbsent(from.at(row), to.at(row));
            if (earlier != null) {
                repeated.add(from.at(row));
                if (earlier != to.at(row)) {
                    differing.add(from.at(row));
                }
            }
        });
        return differing.size() * 10 <= repeated.size();
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    /** Of the first rows that fill one column, the share that has the same value in the other. */
    public double agreement(Column one, Column other) {
        return head().filter(row -> one.at(row) != 0)
                .map(row -> one.at(row) == other.at(row) ? 1 : 0)
                .average()
                .orElse(0);
    }

    private IntStream head() {
        return IntStream.range(0, (int) Math.min(count, HEAD));
    }

    /** Whether every row fills these columns, and no two rows alike. A key that did not would merge rows. */
    public boolean isUnique(List<Column> together) {
        return unique.computeIfAbsent(
                together,
                unused -> together.stream().allMatch(column -> column.filled() == count)
                        && varietyInHead(together) == 1
                        && (count <= HEAD || neverRepeats(together)));
    }

    /** Compares hashes, in as many passes as it takes to bound the memory. */
    private boolean neverRepeats(List<Column> together) {
        long passes = Math.ceilDiv(count, HASHES_PER_PASS);
        return LongStream.range(0, passes).allMatch(pass -> {
            LongStream.Builder hashes = LongStream.builder();
            rows.forEach(row -> {
                long hash = tuple(together, column -> column.hashIn(row));
                if (Math.floorMod(hash, passes) == pass) {
                    hashes.add(hash);
                }
            });
            long[] sorted = hashes.build().sorted().toArray();
            return IntStream.range(1, sorted.length).noneMatch(i -> sorted[i] == sorted[i - 1]);
        });
    }

    /** What the rows are called: the name of their file, sheet or field. */
    public String name() {
        return name;
    }

    public List<Origin> origins() {
        return origins;
    }

    public Rows rows() {
        return rows;
    }

    public long count() {
        return count;
    }

    /** Those that some row fills. */
    public List<Column> columns() {
        return columns.values().stream().filter(column -> column.filled() > 0).toList();
    }

    /** Whether it has all the columns that the other has. */
    public boolean hasColumnsOf(Profile other) {
        return other.columns().stream().allMatch(column -> column(column.name()) != null);
    }

    public @Nullable Column column(String field) {
        Column column = columns.get(field);
        return column == null || column.filled() == 0 ? null : column;
    }

    /** The field in which a row holds more rows of its own kind. */
    public @Nullable String recursion() {
        return recursion;
    }

    public @Nullable Selection selection() {
        return selection;
    }

    /** This table, and all that are nested in it. */
    public Stream<Profile> withNested() {
        return Stream.concat(
                Stream.of(this),
                columns().stream().map(this::nestedIn).filter(Objects::nonNull).flatMap(Profile::withNested));
    }

    public boolean isNested() {
        return depth > 0;
    }

    boolean isTooWide() {
        return tooWide;
    }

    boolean hasNullCells() {
        return hasNullCells;
    }
}
