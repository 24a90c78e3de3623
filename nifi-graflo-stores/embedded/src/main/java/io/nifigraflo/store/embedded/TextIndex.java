package io.nifigraflo.store.embedded;

import com.arcadedb.database.Document;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.VertexKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An index over the text of some fields. ArcadeDB converts an indexed property to one type, so the text is kept in a
 * property of its own and the values stay as they came.
 *
 * @param property the stored property that holds the text
 * @param ends for an index on edges, the source and target type that it covers; otherwise empty
 */
record TextIndex(String property, List<String> fields, List<String> ends, boolean unique) {

    /** Where the record belongs in this index; null if it lacks one of the fields. */
    @Nullable
    String entry(Document record) {
        return entry(record::get);
    }

    /** @param stored gives a property's value by its stored name */
    @Nullable
    String entry(Function<String, @Nullable Object> stored) {
        List<Object> values = new ArrayList<>(fields.size());
        for (String field : fields) {
            Object value =
                    stored.apply(field.equals(VertexKeys.KEY_FIELD) ? field : StoredProperties.storedName(field));
            if (value == null) {
                return null;
            }
            // The NUL keeps a list or object apart from text that reads like it.
            values.add(Values.isScalar(value) ? value : "\0" + value);
        }
        return entry(values);
    }

    static String entry(List<?> values) {
        return VertexKeys.ofAll(values);
    }
}
