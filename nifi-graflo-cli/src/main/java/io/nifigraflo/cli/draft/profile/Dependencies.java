package io.nifigraflo.cli.draft.profile;

import io.nifigraflo.graph.Fields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the columns that an id decides: they differ between ids, but never between the rows of one. */
public final class Dependencies {
    /** Every row is compared with the first of its id, as long as there is room for that. */
    private static final int VALUES_REMEMBERED = 200_000;

    /** In fewer rows that repeat an id, a column may agree by chance. */
    private static final int ENOUGH_REPEATS = 10;

    private final Profile table;
    private final Map<Column, Set<Column>> found = new HashMap<>();

    Dependencies(Profile table) {
        this.table = table;
    }

    public Set<Column> on(Column id) {
        find(List.of(id));
        return found.getOrDefault(id, Set.of());
    }

    /** Reads the table once for all these ids, and only if its first rows leave any column in question. */
    public void find(List<Column> ids) {
        List<Consumer<Fields>> checks = ids.stream()
                .filter(id -> found.putIfAbsent(id, new HashSet<>()) == null && on(id).addAll(inHead(id)))
                .map(id -> check(id, VALUES_REMEMBERED / ids.size()))
                .toList();
        if (!checks.isEmpty()) {
            table.rows().forEach(row -> checks.forEach(check -> check.accept(row)));
        }
    }

    private List<Column> inHead(Column id) {
        return table.columns().stream()
                .filter(column -> !column.equals(id)
                        && column.isScalar()
                        && column.sample().estimate() > 1
                        && agreesInHead(id, column))
                .toList();
    }

    private boolean agreesInHead(Column id, Column column) {
        Map<Integer, Integer> first = new HashMap<>();
        int repeats = 0;
        for (int row = 0; row < Math.min(table.count(), Profile.HEAD); row++) {
            Integer earlier = first.putIfAbsent(id.at(row), column.at(row));
            if (earlier != null && earlier != column.at(row)) {
                return false;
            }
            repeats += earlier == null || earlier == 0 ? 0 : 1;
        }
        return repeats >= ENOUGH_REPEATS;
    }

    private Consumer<Fields> check(Column id, int room) {
        Set<Column> steady = on(id);
        List<Column> columns = List.copyOf(steady);
        // A value in a row without the id would have no place.
        Map<Long, long[]> first = new HashMap<>(Map.of(0L, new long[columns.size()]));
        return row -> {
            long[] values =
                    columns.stream().mapToLong(column -> column.hashIn(row)).toArray();
            long key = id.hashIn(row);
            long[] earlier = first.size() * values.length < room ? first.putIfAbsent(key, values) : first.get(key);
            for (int i = 0; earlier != null && i < values.length; i++) {
                if (earlier[i] != values[i]) {
                    steady.remove(columns.get(i));
                }
            }
        };
    }
}
