package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the {@code _lookup} of an end or a vertex. Not safe for concurrent use. */
final class LookupDecoder {
    private static final int MAX_RECENT = 8;

    private final Catalog catalog;

    /** A file repeats a few markers in all its records, and a batch should hold what they mean only once. */
    private final List<Meaning> recent = new ArrayList<>();

    private record Meaning(Fields marker, List<String> types, FieldNames fields, OnAmbiguous onAmbiguous) {}

    LookupDecoder(Catalog catalog) {
        this.catalog = catalog;
    }

    End.Lookup decode(Fields marker, Fields end) {
        Meaning meaning = meaningOf(marker);
        FieldNames fields = meaning.fields();
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = end.get(fields.get(i));
            values[i] = value == null || Values.isAbsent(value) ? null : VertexKind.requireScalar(fields.get(i), value);
        }
        return new End.Lookup(meaning.types(), new Fields(fields, values), meaning.onAmbiguous());
    }

    private Meaning meaningOf(Fields marker) {
        for (Meaning known : recent) {
            if (known.marker().equals(marker)) {
                return known;
            }
        }
        List<String> types = texts(marker, Markers.LOOKUP_TYPES).stream()
                .map(name -> catalog.vertexNamedByRecord(name).name())
                .distinct()
                .toList();
        Meaning meaning =
                new Meaning(marker, types, new FieldNames(texts(marker, Markers.LOOKUP_FIELDS)), onAmbiguous(marker));
        if (recent.size() == MAX_RECENT) {
            recent.removeLast();
        }
        recent.addFirst(meaning);
        return meaning;
    }

    private static OnAmbiguous onAmbiguous(Fields marker) {
        return switch (Names.loose(String.valueOf(marker.get(Markers.LOOKUP_ON_AMBIGUOUS)))) {
            case "all" -> OnAmbiguous.ALL;
            case "first" -> OnAmbiguous.FIRST;
            case "skip" -> OnAmbiguous.SKIP;
            case "error", "null" -> OnAmbiguous.ERROR;
            default -> throw new Fault("an unknown on_ambiguous", ": it must be all, first, skip or error").rejection();
        };
    }

    private static List<String> texts(Fields marker, String name) {
        if (marker.get(name) instanceof List<?> items
                && !items.isEmpty()
                && items.stream().allMatch(String.class::isInstance)) {
            return items.stream().map(String.class::cast).distinct().toList();
        }
        throw new Fault("a _lookup without a list of " + name, "").rejection();
    }
}
