package io.nifigraflo.record;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.ShapeCache;
import io.nifigraflo.graph.Values;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.read.SourceRecord;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What lets a graph record pass unharmed through a format with a fixed schema. Values that the schema cannot hold
 * travel as a JSON object in {@code _exact}, and a table has an edge's ends as columns such as {@code _source._key}.
 * Not safe for concurrent use.
 */
public final class WriterForm {
    private final ShapeCache<Boolean> isWriterForm = new ShapeCache<>(names ->
            names.indexOf(Markers.EXACT) >= 0 || names.asList().stream().anyMatch(name -> Markers.endOf(name) != null));

    public static Fields flattened(Fields record) {
        if (record.names().indexOf(Markers.SOURCE) < 0) {
            return record;
        }
        Map<String, @Nullable Object> flat = new LinkedHashMap<>();
        for (int i = 0; i < record.size(); i++) {
            String name = record.names().get(i);
            if (Markers.ENDS.contains(name) && record.get(i) instanceof Fields end) {
                FieldNames inner = end.names();
                for (int j = 0; j < inner.size(); j++) {
                    flat.put(name + "." + inner.get(j), end.get(j));
                }
            } else {
                flat.put(name, record.get(i));
            }
        }
        return Fields.of(flat);
    }

    /** The graph record as it was before it went into a Record Writer. */
    public SourceRecord restore(SourceRecord read) {
        if (read.fault() != null || !isWriterForm.get(read.fields().names())) {
            return read;
        }
        Map<String, Object> values = read.fields().toMap();
        Object exact = values.remove(Markers.EXACT);
        try {
            if (!Values.isAbsent(exact)) {
                if (!(JsonValues.parse(String.valueOf(exact)) instanceof Fields exactValues)) {
                    return new SourceRecord(read.fields(), Markers.EXACT + " is not a JSON object");
                }
                exactValues.forEach(values::put);
            }
        } catch (BadValueException e) {
            return new SourceRecord(read.fields(), Markers.EXACT + ": " + e.getMessage());
        }
        return new SourceRecord(nested(values), null);
    }

    private static Fields nested(Map<String, Object> flat) {
        Map<String, Object> record = new LinkedHashMap<>();
        Map<String, Map<String, Object>> ends = new LinkedHashMap<>();
        flat.forEach((name, value) -> {
            String end = Markers.endOf(name);
            if (end == null) {
                record.put(name, value);
            } else if (!Values.isAbsent(value)) {
                ends.computeIfAbsent(end, key -> new LinkedHashMap<>()).put(name.substring(end.length() + 1), value);
            }
        });
        ends.forEach((end, values) -> record.put(end, Fields.of(values)));
        return Fields.of(record);
    }
}
