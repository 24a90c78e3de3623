package io.nifigraflo.put;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.record.EdgeIdentity;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.GraphRecord;
import io.nifigraflo.record.Markers;
import io.nifigraflo.record.RejectedException;
import io.nifigraflo.record.ShapeCache;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads graph records, ours or hand-made, and checks them against the schema. Not safe for concurrent use. */
final class GraphRecordDecoder {
    /** Where ArangoDB keeps an edge's relation. */
    private static final String RELATION_ATTRIBUTE = "relation";

    private final Catalog catalog;
    private final ShapeCache<PropertyLayout> layouts = new ShapeCache<>(PropertyLayout::new);
    private final ShapeCache<PropertyLayout> endLayouts = new ShapeCache<>(PropertyLayout::new);

    GraphRecordDecoder(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * Decodes a record, or throws a {@link RejectedException}.
     *
     * @param mended whether someone may have changed it since its key was derived, so that the key is void
     */
    GraphRecord decode(Fields record, boolean mended) {
        PropertyLayout layout = layouts.get(record.names());
        boolean isVertex = !Values.isAbsent(record.get(Markers.TYPE));
        String reserved = layout.reservedIn(record, isVertex);
        if (reserved != null) {
            throw reservedName(reserved);
        }
        if (isVertex) {
            return new VertexRecord(vertex(record, layout, mended), isSet(record.get(Markers.REFERENCE)));
        }
        if (record.get(Markers.SOURCE) instanceof Fields source
                && record.get(Markers.TARGET) instanceof Fields target) {
            return edge(record, layout, end(source, mended), end(target, mended), mended);
        }
        throw new Fault(
                        "neither _type nor _source and _target",
                        ": PutGraph takes the output of RouteVertexByType and BuildDynamicEdge")
                .rejection();
    }

    private Vertex vertex(Fields record, PropertyLayout layout, boolean mended) {
        VertexKind kind = catalog.vertexNamedByRecord(required(record, Markers.TYPE));
        Fields properties = layout.typed(record, kind, kind::typing);
        String givenKey = text(record, Markers.KEY);
        if (kind.isIdentifiedByKey()) {
            return new Vertex(kind.name(), VertexKind.legalKey(required(record, Markers.KEY)), properties);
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

    private EdgeRecord edge(Fields record, PropertyLayout layout, End source, End target, boolean mended) {
        if (!Values.isAbsent(record.get(RELATION_ATTRIBUTE))) {
            throw reservedName(RELATION_ATTRIBUTE);
        }
        String relation = text(record, Markers.RELATION);
        EdgeKind kind = null;
        String key = null;
        if (source instanceof End.Known from && target instanceof End.Known to) {
            kind = catalog.edge(from.vertex().type(), relation, to.vertex().type());
            key = mended ? null : text(record, Markers.KEY);
        }
        if (key != null && !EdgeIdentity.isKey(key)) {
            throw new Fault("an edge _key that is not 32 hex digits", ": leave it out to have it derived").rejection();
        }
        Fields properties = kind == null
                ? layout.typed(record, catalog, Typing::untyped)
                : layout.typed(record, kind, kind::typing);
        return new EdgeRecord(relation, key, source, target, properties, isSet(record.get(Markers.STRICT)));
    }

    private End end(Fields end, boolean mended) {
        if (end.get(Markers.LOOKUP) instanceof Fields lookup) {
            return lookup(lookup, end);
        }
        Vertex vertex = vertex(end, endLayouts.get(end.names()), mended);
        return new End.Known(vertex, isSet(end.get(Markers.DESCRIBED)));
    }

    private End lookup(Fields lookup, Fields end) {
        List<String> types = texts(lookup, Markers.LOOKUP_TYPES).stream()
                .map(name -> catalog.vertexNamedByRecord(name).name())
                .distinct()
                .toList();
        FieldNames fields = new FieldNames(texts(lookup, Markers.LOOKUP_FIELDS));
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = end.get(fields.get(i));
            values[i] = value == null || Values.isAbsent(value) ? null : VertexKind.requireScalar(fields.get(i), value);
        }
        OnAmbiguous onAmbiguous =
                switch (Names.loose(String.valueOf(lookup.get(Markers.LOOKUP_ON_AMBIGUOUS)))) {
                    case "all" -> OnAmbiguous.ALL;
                    case "first" -> OnAmbiguous.FIRST;
                    case "skip" -> OnAmbiguous.SKIP;
                    case "error", "null" -> OnAmbiguous.ERROR;
                    default ->
                        throw new Fault("an unknown on_ambiguous", ": it must be all, first, skip or error")
                                .rejection();
                };
        return new End.Lookup(types, new Fields(fields, values), onAmbiguous);
    }

    private static List<String> texts(Fields lookup, String name) {
        if (lookup.get(name) instanceof List<?> items
                && !items.isEmpty()
                && items.stream().allMatch(String.class::isInstance)) {
            return items.stream().map(String.class::cast).distinct().toList();
        }
        throw new Fault("a _lookup without a list of " + name, "").rejection();
    }

    private static String required(Fields record, String marker) {
        String text = text(record, marker);
        if (text == null) {
            throw new Fault("no " + marker, "").rejection();
        }
        return text;
    }

    private static @Nullable String text(Fields record, String marker) {
        Object value = record.get(marker);
        if (value == null || Values.isAbsent(value)) {
            return null;
        }
        if (!Values.isScalar(value)) {
            throw new Fault("a list or object in " + marker, "").rejection();
        }
        return Values.text(value);
    }

    private static boolean isSet(@Nullable Object flag) {
        return Boolean.TRUE.equals(flag) || "true".equals(flag);
    }

    private static RejectedException reservedName(String name) {
        return new Fault("a property with the reserved name " + Names.quoted(name), "").rejection();
    }
}
