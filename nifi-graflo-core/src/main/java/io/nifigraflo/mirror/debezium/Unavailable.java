package io.nifigraflo.mirror.debezium;

import io.nifigraflo.graph.Fields;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The placeholder that Debezium sends for a large value that has not changed, and that the database's log leaves out. */
public final class Unavailable {
    private static final String TEXT = "__debezium_unavailable_value";

    /** As it stands in a text, a binary and an array column. */
    private static final Set<Object> FORMS = Set.of(
            TEXT,
            Base64.getEncoder().encodeToString(TEXT.getBytes(StandardCharsets.US_ASCII)),
            List.of(TEXT),
            TEXT.chars().mapToObj(character -> (long) character).toList());

    private Unavailable() {}

    public static List<String> columns(Fields row) {
        List<String> columns = new ArrayList<>(0);
        row.forEach((name, value) -> {
            if (!(value instanceof Fields) && FORMS.contains(value)) {
                columns.add(name);
            }
        });
        return columns;
    }

    /** The row with no value in these columns. */
    public static Fields without(List<String> columns, Fields row) {
        @Nullable Object[] values = new Object[row.size()];
        Arrays.setAll(values, i -> columns.contains(row.names().get(i)) ? null : row.get(i));
        return new Fields(row.names(), values);
    }
}
