package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.RejectedException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.ShapeCache;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.keys.EdgeIdentity;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads graph records, ours or hand-made, and checks them against the schema. Not safe for concurrent use. */
public final class GraphRecordDecoder {
    private final Catalog catalog;
    private final LookupDecoder lookups;
    private final ShapeCache<PropertyLayout> layouts = new ShapeCache<>(PropertyLayout::new);
    private final ShapeCache<PropertyLayout> endLayouts = new ShapeCache<>(PropertyLayout::new);

    public GraphRecordDecoder(Catalog catalog) {
        this.catalog = catalog;
        lookups = new LookupDecoder(catalog);
    }

    /**
     * Decodes a record, or throws a {@link RejectedException}.
     *
     * @param mended whether someone may have changed it since its key was derived, so that the key is void
     */
    public GraphRecord decode(Fields record, boolean mended) {
        PropertyLayout layout = layouts.get(record.names());
        boolean isVertex = !Values.isAbsent(layout.type.of(record));
        BlankIds blankIds = BlankIds.decode(layout.blankIds.of(record));
        if (isVertex && layout.lookup.of(record) instanceof Fields lookup) {
            return toBeFound(record, layout, lookup);
        }
        if (isVertex) {
            return new VertexRecord(vertex(record, layout, mended), isSet(layout.reference.of(record)), blankIds, null);
        }
        if (layout.source.of(record) instanceof Fields source && layout.target.of(record) instanceof Fields target) {
            return edge(record, layout, end(source, mended), end(target, mended), mended)
                    .with(blankIds);
        }
        throw new Fault(
                        "neither _type nor _source and _target",
                        ": PutGraph takes the output of RouteVertexByType and BuildDynamicEdge")
                .rejection();
    }

    /** Whether it claims to be a vertex or an edge. */
    public static boolean isGraphRecord(Fields record) {
        return record.get(Markers.TYPE) != null || record.get(Markers.SOURCE) != null;
    }

    private Vertex vertex(Fields record, PropertyLayout layout, boolean mended) {
        layout.refuseReserved(record, true);
        VertexKind kind = catalog.vertexNamedByRecord(required(record, layout.type));
        Fields properties = layout.typed(record, kind, kind::typing);
        String givenKey = text(record, layout.key);
        if (kind.isIdentifiedByKey()) {
            return new Vertex(kind.name(), VertexKind.legalKey(required(record, layout.key)), properties);
        }
        @Nullable Object[] identity = new Object[kind.identity().size()];
        for (int i = 0; i < identity.length; i++) {
            identity[i] = properties.get(kind.identity().get(i));
        }
        String key = kind.key(identity);
        if (givenKey != null && !givenKey.equals(key) && !(mended && key != null)) {
            Fields restored = KeyedIdentity.restore(kind, givenKey, identity);
            return new Vertex(kind.name(), givenKey, properties.updatedWith(restored));
        }
        if (key == null) {
            throw new Fault("the type " + Names.quoted(kind.name()) + " but no id", ": it needs " + kind.identity())
                    .rejection();
        }
        return new Vertex(kind.name(), key, properties);
    }

    private VertexRecord toBeFound(Fields record, PropertyLayout layout, Fields marker) {
        layout.refuseReserved(record, false);
        VertexKind kind = catalog.vertexNamedByRecord(required(record, layout.type));
        End.Lookup lookup = lookups.decode(marker, record);
        if (!lookup.types().equals(List.of(kind.name()))) {
            throw new Fault("a _lookup among other types than its _type", "").rejection();
        }
        return VertexRecord.toBeFound(lookup, layout.typed(record, kind, kind::typing));
    }

    private EdgeRecord edge(Fields record, PropertyLayout layout, End source, End target, boolean mended) {
        layout.refuseReserved(record, false);
        String relation = text(record, layout.relation);
        EdgeKind kind = null;
        String key = null;
        if (source instanceof End.Known from && target instanceof End.Known to) {
            kind = catalog.edge(from.vertex().type(), relation, to.vertex().type());
            key = mended ? null : text(record, layout.key);
        }
        if (key != null && !EdgeIdentity.isKey(key)) {
            throw new Fault("an edge _key that is not 32 hex digits", ": leave it out to have it derived").rejection();
        }
        Fields properties = kind == null
                ? layout.typed(record, catalog, Typing::untyped)
                : layout.typed(record, kind, kind::typing);
        return new EdgeRecord(relation, key, source, target, properties, isSet(layout.strict.of(record)));
    }

    private End end(Fields end, boolean mended) {
        PropertyLayout layout = endLayouts.get(end.names());
        if (layout.lookup.of(end) instanceof Fields lookup) {
            return lookups.decode(lookup, end);
        }
        Vertex vertex = vertex(end, layout, mended);
        return new End.Known(vertex, isSet(layout.described.of(end)));
    }

    private static String required(Fields record, PropertyLayout.Marker marker) {
        String text = text(record, marker);
        if (text == null) {
            throw new Fault("no " + marker.name(), "").rejection();
        }
        return text;
    }

    private static @Nullable String text(Fields record, PropertyLayout.Marker marker) {
        Object value = marker.of(record);
        if (value == null || Values.isAbsent(value)) {
            return null;
        }
        if (!Values.isScalar(value)) {
            throw new Fault("a list or object in " + marker.name(), "").rejection();
        }
        return Values.text(value);
    }

    private static boolean isSet(@Nullable Object flag) {
        return Boolean.TRUE.equals(flag) || "true".equals(flag);
    }
}
