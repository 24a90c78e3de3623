package io.nifigraflo.record;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.ShapeCache;
import io.nifigraflo.graph.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays a graph record out as fields: its markers, then its properties. Not safe for concurrent use. */
public final class GraphRecordEncoder {
    private static final FieldNames LOOKUP =
            FieldNames.of(Markers.LOOKUP_TYPES, Markers.LOOKUP_FIELDS, Markers.LOOKUP_ON_AMBIGUOUS);

    private final ShapeCache<FieldNames> vertexNames = prefixed(Markers.TYPE, Markers.KEY, Markers.REFERENCE);
    private final ShapeCache<FieldNames> endNames = prefixed(Markers.TYPE, Markers.KEY, Markers.DESCRIBED);
    private final ShapeCache<FieldNames> lookupNames = prefixed(Markers.LOOKUP);
    private final ShapeCache<FieldNames> foundNames = prefixed(Markers.TYPE, Markers.LOOKUP);
    private final ShapeCache<FieldNames> edgeNames =
            prefixed(Markers.RELATION, Markers.KEY, Markers.SOURCE, Markers.TARGET, Markers.STRICT);

    private final ShapeCache<FieldNames> namesWithBlankIds = prefixed(Markers.BLANK_IDS);

    public Fields encode(VertexRecord vertex) {
        End.Lookup lookup = vertex.lookup();
        if (lookup != null) {
            @Nullable Object[] values = withRoomFor(2, vertex.properties());
            values[0] = vertex.vertex().type();
            values[1] = marker(lookup);
            return new Fields(foundNames.get(vertex.properties().names()), values);
        }
        return withBlankIds(encode(vertexNames, vertex.vertex(), vertex.reference()), vertex.blankIds());
    }

    public Fields encode(EdgeRecord edge) {
        @Nullable Object[] values = withRoomFor(5, edge.properties());
        values[0] = edge.relation();
        values[1] = edge.key();
        values[2] = encode(edge.source());
        values[3] = encode(edge.target());
        values[4] = flag(edge.strict());
        return withBlankIds(new Fields(edgeNames.get(edge.properties().names()), values), edge.blankIds());
    }

    private Fields withBlankIds(Fields fields, @Nullable BlankIds blankIds) {
        if (blankIds == null) {
            return fields;
        }
        @Nullable Object[] values = withRoomFor(1, fields);
        values[0] = blankIds.encoded();
        return new Fields(namesWithBlankIds.get(fields.names()), values);
    }

    private Fields encode(End end) {
        return switch (end) {
            case End.Known known -> encode(endNames, known.vertex(), known.described());
            case End.Lookup lookup -> {
                @Nullable Object[] values = withRoomFor(1, lookup.values());
                values[0] = marker(lookup);
                yield new Fields(lookupNames.get(lookup.values().names()), values);
            }
        };
    }

    private static Fields encode(ShapeCache<FieldNames> names, Vertex vertex, boolean marked) {
        @Nullable Object[] values = withRoomFor(3, vertex.properties());
        values[0] = vertex.type();
        values[1] = vertex.key();
        values[2] = flag(marked);
        return new Fields(names.get(vertex.properties().names()), values);
    }

    private static Fields marker(End.Lookup lookup) {
        return new Fields(LOOKUP, new Object[] {
            lookup.types(),
            lookup.values().names().asList(),
            lookup.onAmbiguous().name().toLowerCase(Locale.ROOT)
        });
    }

    private static @Nullable Object[] withRoomFor(int markers, Fields properties) {
        @Nullable Object[] values = new Object[markers + properties.size()];
        for (int i = 0; i < properties.size(); i++) {
            values[markers + i] = properties.get(i);
        }
        return values;
    }

    private static @Nullable Boolean flag(boolean set) {
        return set ? Boolean.TRUE : null;
    }

    private static ShapeCache<FieldNames> prefixed(String... markers) {
        return new ShapeCache<>(properties -> {
            List<String> names = new ArrayList<>(List.of(markers));
            names.addAll(properties.asList());
            return new FieldNames(names);
        });
    }
}
