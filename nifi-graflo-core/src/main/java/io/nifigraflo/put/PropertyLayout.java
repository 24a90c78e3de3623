package io.nifigraflo.put;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.record.Markers;
import io.nifigraflo.schema.Typing;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where the markers and the properties stand in graph records of one shape. */
final class PropertyLayout {
    private static final Set<String> MARKERS = Set.of(
            Markers.TYPE,
            Markers.KEY,
            Markers.REFERENCE,
            Markers.RELATION,
            Markers.SOURCE,
            Markers.TARGET,
            Markers.STRICT,
            Markers.DESCRIBED,
            Markers.LOOKUP);
    /** ArangoDB would drop or misread these. */
    private static final Set<String> RESERVED = Set.of("_id", "_rev", "_from", "_to");

    private final FieldNames properties;
    private final int[] positions;
    private final int[] reserved;
    private final IdentityHashMap<Object, Typing[]> typingsByType = new IdentityHashMap<>();

    PropertyLayout(FieldNames shape) {
        properties = new FieldNames(
                shape.asList().stream().filter(name -> !MARKERS.contains(name)).toList());
        positions = properties.asList().stream().mapToInt(shape::indexOf).toArray();
        reserved = RESERVED.stream()
                .sorted()
                .mapToInt(shape::indexOf)
                .filter(position -> position >= 0)
                .toArray();
    }

    /** The name of a reserved field that this record has a value for, if any. */
    @Nullable
    String reservedIn(Fields record) {
        for (int position : reserved) {
            if (record.get(position) != null) {
                return record.names().get(position);
            }
        }
        return null;
    }

    /** The record's properties, typed as its vertex or edge type declares. */
    <T> Fields typed(Fields record, T type, Function<String, Typing> typing) {
        if (positions.length == 0) {
            return Fields.NONE;
        }
        Typing[] typings = typingsByType.get(type);
        if (typings == null) {
            typings = properties.asList().stream().map(typing).toArray(Typing[]::new);
            typingsByType.put(type, typings);
        }
        @Nullable Object[] values = new Object[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = typings[i].convertAgain(record.get(positions[i]));
        }
        return new Fields(properties, values);
    }
}
