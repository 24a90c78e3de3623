package io.nifigraflo.read;

import io.nifigraflo.graph.Fields;
import org.jspecify.annotations.Nullable;

/**
 * One record as it came.
 *
 * @param fault why it cannot be mapped, such as surplus cells; the fields then still hold all that it had
 */
public record SourceRecord(Fields fields, @Nullable String fault) {

    /** Whether these are the fields of a record that could not be read because it was JSON's null. */
    public static boolean isJsonNull(Fields fields) {
        return fields.get(Faults.UNREADABLE) instanceof String text
                && text.strip().equals("null");
    }
}
