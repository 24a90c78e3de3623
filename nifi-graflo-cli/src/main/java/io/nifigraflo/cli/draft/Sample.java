package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Some rows and what their columns hold. They are streamed whole, since a type may first occur in the last. */
final class Sample {
    private static final int MAX_COLUMNS = 1000;
    private static final int MAX_NESTED_COLUMNS = 200;
    private static final int HASHES_PER_PASS = 4_000_000;

    private final Origin origin;
    private final String name;
    private final Rows source;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<Column, Boolean> unique = new HashMap<>();
    private final int maxColumns;
    private long rows;
    private boolean hasNullCells;
    private boolean tooWide;
    private boolean hasNestedRows;

    private interface Rows {
        void forEach(Consumer<Fields> action) throws IOException;
    }

    private Sample(Origin origin, String name, int maxColumns, Rows source) throws IOException {
        this.origin = origin;
        this.name = name;
        this.source = source;
        this.maxColumns = maxColumns;
        source.forEach(this::observe);
        columns.values().forEach(Column::finish);
    }

    /** @param faults is told why a record cannot be read, each time that it is met */
    static Sample of(Origin origin, Consumer<String> faults) throws IOException {
        Sample sample = read(origin, true, faults);
        if (sample.tooWide) {
            sample = read(origin, false, faults);
        }
        if (sample.tooWide) {
            throw new CommandException(
                    origin.file() + " has more than " + MAX_COLUMNS + " columns, too many for a draft");
        }
        Origin declared = NullMarks.declaredFor(sample);
        return declared.equals(origin) ? sample : read(declared, true, faults);
    }

    private static Sample read(Origin origin, boolean opensEnvelopes, Consumer<String> faults) throws IOException {
        return new Sample(
                origin,
                origin.name(),
                MAX_COLUMNS,
                action -> origin.forEachRecord(record -> {
                    String fault = record.fault();
                    if (fault == null) {
                        action.accept(Flattener.flatten(record.fields(), opensEnvelopes));
                    } else {
                        faults.accept(fault);
                    }
                }));
    }

    /** Only the rows that fill the column, or only those that do not. */
    Sample where(Column column, boolean filled) throws IOException {
        return new Sample(
                origin,
                name,
                maxColumns,
                action -> source.forEach(row -> {
                    if ((column.valueIn(row) != null) == filled) {
                        action.accept(row);
                    }
                }));
    }

    /** The objects that the rows have in a column; null if their keys are too many to be columns. */
    @Nullable
    Sample nestedIn(Column column) throws IOException {
        Sample nested = new Sample(
                origin,
                column.plainName(),
                MAX_NESTED_COLUMNS,
                action -> source.forEach(row -> forEachObject(row, column, action)));
        nested.hasNestedRows = true;
        return nested.tooWide ? null : nested;
    }

    /** The rows, and the objects that they have in a column, and theirs, to any depth. */
    Sample withDescendantsIn(Column column) throws IOException {
        Sample all =
                new Sample(origin, name, maxColumns, action -> source.forEach(row -> descend(row, column, action)));
        all.hasNestedRows = true;
        return all;
    }

    private static void descend(Fields row, Column column, Consumer<Fields> action) {
        action.accept(row);
        forEachObject(row, column, child -> descend(child, column, action));
    }

    static void forEachObject(Fields row, Column column, Consumer<Fields> action) {
        for (Object item : Column.items(column.valueIn(row))) {
            if (item instanceof Fields members) {
                action.accept(Flattener.flatten(members, true));
            }
        }
    }

    private void observe(Fields row) {
        rows++;
        for (String field : row.names().asList()) {
            if (columns.size() == maxColumns && !columns.containsKey(field)) {
                tooWide = true;
                return;
            }
            Column column = columns.computeIfAbsent(field, unused -> new Column(field, columns.size()));
            Object value = column.valueIn(row);
            if (value != null) {
                column.observe(value);
            } else {
                hasNullCells |= row.get(field) == null;
            }
        }
    }

    /** The row's plain value in a column, as text; null if there is no such column or value. */
    static @Nullable String textOf(Fields row, @Nullable Column column) {
        Object value = column == null ? null : column.valueIn(row);
        return value != null && Values.isScalar(value) ? Values.text(value) : null;
    }

    void forEachRow(Consumer<Fields> action) throws IOException {
        source.forEach(action);
    }

    /** Whether no value repeats in the whole file. An id that did would merge different rows into one vertex. */
    boolean isUnique(Column column) {
        return column.startsUnique()
                && (column.filled() <= Column.KEY_VALUES || unique.computeIfAbsent(column, this::neverRepeats));
    }

    /** Compares hashes, in as many passes as it takes to bound the memory. */
    private boolean neverRepeats(Column column) {
        long passes = Math.ceilDiv(column.filled(), HASHES_PER_PASS);
        return LongStream.range(0, passes).allMatch(pass -> {
            long[] sorted = hashes(column, hash -> Math.floorMod(hash, passes) == pass);
            return IntStream.range(1, sorted.length).noneMatch(i -> sorted[i] == sorted[i - 1]);
        });
    }

    private long[] hashes(Column column, LongPredicate wanted) {
        LongStream.Builder found = LongStream.builder();
        try {
            forEachRow(row -> column.idsIn(row).stream()
                    .mapToLong(ValueSample::hash)
                    .filter(wanted)
                    .forEach(found));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.build().sorted().toArray();
    }

    Origin origin() {
        return origin;
    }

    /** What the rows are called: the name of their file, sheet or list. */
    String name() {
        return name;
    }

    List<Column> columns() {
        return List.copyOf(columns.values());
    }

    @Nullable
    Column column(String field) {
        return columns.get(field);
    }

    long rows() {
        return rows;
    }

    /** Among nested objects, one vertex may occur many times. */
    boolean hasNestedRows() {
        return hasNestedRows;
    }

    boolean hasNullCells() {
        return hasNullCells;
    }
}
