package io.nifigraflo.put;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.record.Markers;
import io.nifigraflo.schema.Typing;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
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
    /** ArangoDB would drop or misread the first four. The others get here only if they are not a fault record's. */
    private static final Set<String> RESERVED = Set.of("_id", "_rev", "_from", "_to", Markers.RECORD, Markers.REASON);

    /** On a vertex, these would be dropped without a word. */
    private static final Set<String> OF_EDGES =
            Set.of(Markers.RELATION, Markers.SOURCE, Markers.TARGET, Markers.LOOKUP);

    private final FieldNames properties;
    private final int[] positions;
    private final int[] reserved;
    private final int[] reservedOnVertices;
    private final IdentityHashMap<Object, Typing[]> typingsByType = new IdentityHashMap<>();

    PropertyLayout(FieldNames shape) {
        properties = new FieldNames(
                shape.asList().stream().filter(name -> !MARKERS.contains(name)).toList());
        positions = properties.asList().stream().mapToInt(shape::indexOf).toArray();
        reserved = positionsOf(RESERVED.stream(), shape);
        reservedOnVertices = positionsOf(Stream.concat(RESERVED.stream(), OF_EDGES.stream()), shape);
    }

    private static int[] positionsOf(Stream<String> names, FieldNames shape) {
        return names.mapToInt(shape::indexOf)
                .filter(position -> position >= 0)
                .sorted()
                .toArray();
    }

    /** The name of a reserved field that this record has a value for, if any. */
    @Nullable
    String reservedIn(Fields record, boolean isVertex) {
        for (int position : isVertex ? reservedOnVertices : reserved) {
            if (!Values.isAbsent(record.get(position))) {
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
