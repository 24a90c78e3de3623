package io.nifigraflo.cli.draft;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds lists that may name other rows of their own table, as a country's {@code borders} do, whatever they are called. */
final class OwnRowLists {
    /** Fewer different values could be in another column by chance. */
    private static final int FEWEST_VALUES = 10;

    private OwnRowLists() {}

    /** A key for each list and each column by which it may name the rows. Its values have yet to confirm that. */
    static List<ForeignKeys.Key> keys(Table table, Node vertex, Column id) throws IOException {
        List<ForeignKeys.Key> keys = new ArrayList<>();
        for (Column list : vertex.properties.values()) {
            if (!vertex.isRouted() && isListOfTexts(list)) {
                addIfShared(keys, table, vertex, list, id, null);
                vertex.properties.forEach(
                        (property, column) -> addIfShared(keys, table, vertex, list, column, property));
            }
        }
        if (!keys.isEmpty()) {
            // A list that holds its own row's value is more likely that row's other names.
            table.sample.forEachRow(row -> keys.removeIf(key -> !Collections.disjoint(
                    key.column().idsIn(row),
                    Objects.requireNonNull(key.onlyFor()).idsIn(row))));
        }
        return keys;
    }

    private static boolean isListOfTexts(Column column) {
        return !column.isScalar()
                && column.couldHoldReferences()
                && !column.holdsNumbers()
                && column.sample().hashes().size() >= FEWEST_VALUES;
    }

    private static void addIfShared(
            List<ForeignKeys.Key> keys,
            Table table,
            Node vertex,
            Column list,
            Column column,
            @Nullable String property) {
        if (column.startsUnique() && column.sample().overlaps(list.sample())) {
            keys.add(new ForeignKeys.Key(table, vertex, column, property, list));
        }
    }
}
