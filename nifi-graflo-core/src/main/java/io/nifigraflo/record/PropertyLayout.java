package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.FaultRecords;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.DecimalMark;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the markers and the properties stand in graph records of one shape. */
final class PropertyLayout {
    /** These get here only if they are not a fault record's. */
    private static final Set<String> OF_FAULTS = Set.of(FaultRecords.RECORD, FaultRecords.REASON);

    private static final Set<String> OF_EDGES =
            Set.of(Markers.RELATION, Markers.SOURCE, Markers.TARGET, Markers.LOOKUP);

    final Marker type;
    final Marker key;
    final Marker reference;
    final Marker relation;
    final Marker source;
    final Marker target;
    final Marker strict;
    final Marker described;
    final Marker lookup;
    final Marker blankIds;

    private final FieldNames properties;
    private final int[] positions;
    private final int[] reserved;
    private final int[] reservedOnVertices;

    private final IdentityHashMap<Object, Typing[]> typingsByType = new IdentityHashMap<>();

    /** @param position negative if records of this shape lack it */
    record Marker(String name, int position) {
        static Marker in(FieldNames shape, String name) {
            return new Marker(name, shape.indexOf(name));
        }

        @Nullable
        Object of(Fields record) {
            return position < 0 ? null : record.get(position);
        }
    }

    PropertyLayout(FieldNames shape) {
        properties = new FieldNames(shape.asList().stream()
                .filter(name -> !Markers.isReserved(name))
                .toList());
        positions = properties.asList().stream().mapToInt(shape::indexOf).toArray();
        reserved = positionsOf(OF_FAULTS.stream(), shape);
        type = Marker.in(shape, Markers.TYPE);
        key = Marker.in(shape, Markers.KEY);
        reference = Marker.in(shape, Markers.REFERENCE);
        relation = Marker.in(shape, Markers.RELATION);
        source = Marker.in(shape, Markers.SOURCE);
        target = Marker.in(shape, Markers.TARGET);
        strict = Marker.in(shape, Markers.STRICT);
        described = Marker.in(shape, Markers.DESCRIBED);
        lookup = Marker.in(shape, Markers.LOOKUP);
        blankIds = Marker.in(shape, Markers.BLANK_IDS);
        reservedOnVertices = positionsOf(Stream.concat(OF_FAULTS.stream(), OF_EDGES.stream()), shape);
    }

    private static int[] positionsOf(Stream<String> names, FieldNames shape) {
        return names.mapToInt(shape::indexOf)
                .filter(position -> position >= 0)
                .sorted()
                .toArray();
    }

    /** Rejects a record with a value under a name that means nothing in its kind, as that value would be lost. */
    void refuseReserved(Fields record, boolean isVertex) {
        for (int position : isVertex ? reservedOnVertices : reserved) {
            if (!Values.isAbsent(record.get(position))) {
                String name = record.names().get(position);
                throw new Fault("a property with the reserved name " + Names.quoted(name), "").rejection();
            }
        }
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
            values[i] = typings[i].convertAgain(record.get(positions[i]), DecimalMark.NONE);
        }
        return new Fields(properties, values);
    }
}
