package io.nifigraflo.cli.draft.plan;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field to read, and what must be done to its values first.
 *
 * @param padded whether spaces are to be taken off
 * @param pointZero whether 1.0 is to be read as 1
 * @param nullIds the values that mean none
 * @param separator what separates the items of a list in one cell
 */
public record Field(
        String name,
        boolean padded,
        boolean pointZero,
        List<String> nullIds,
        @Nullable String separator) {
    public Field(String name) {
        this(name, false, false, List.of(), null);
    }

    /** The ids that a row has here: none, one, or those of a list. */
    List<String> idsIn(Fields row) {
        Object value = Column.valueIn(row, name);
        List<?> items = separator != null && value instanceof String text
                ? Flattener.items(Column.split(text, separator))
                : Flattener.items(value);
        List<String> ids = new ArrayList<>(items.size());
        for (Object item : items) {
            String id = Values.isScalar(item) ? Column.plainId(Values.text(item)) : "";
            if (!id.isEmpty() && !nullIds.contains(id)) {
                ids.add(id);
            }
        }
        return ids;
    }
}
