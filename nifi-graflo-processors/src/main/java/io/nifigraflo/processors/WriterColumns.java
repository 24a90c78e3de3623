package io.nifigraflo.processors;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.JsonLines;
import io.nifigraflo.record.Markers;
import io.nifigraflo.record.WriterForm;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.jspecify.annotations.Nullable;

/**
 * The NiFi schema for one output's graph records. A column has its declared type, or else that of its first value. It
 * is never a choice of types, since NiFi's writers would then turn the text 007 into a number.
 */
final class WriterColumns {
    private static final Set<String> FLAGS = Set.of(Markers.REFERENCE, Markers.DESCRIBED, Markers.STRICT);
    private static final Set<String> NESTED = Set.of(Markers.SOURCE, Markers.TARGET, Markers.LOOKUP);

    private final WriterFormat format;
    private final FieldNames firstNames;
    private final List<@Nullable Column> columns = new ArrayList<>();
    private final RecordSchema schema;

    private sealed interface Column {}

    private record Scalar(Class<?> holds) implements Column {}

    private record Items(Class<?> holds) implements Column {}

    private record Nested(WriterColumns columns) implements Column {}

    /**
     * Lays out the columns.
     *
     * @param unused flags that no record of this output will set
     */
    WriterColumns(Fields first, List<Property> declared, Set<String> unused, WriterFormat format, boolean top) {
        this.format = format;
        firstNames = first.names();
        Map<String, ValueType> types = new HashMap<>();
        for (Property property : declared) {
            ValueType type = property.type();
            if (type != null) {
                types.put(property.name(), type);
            }
        }
        List<RecordField> fields = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
            String name = firstNames.get(i);
            Column column = unused.contains(name) || !format.keepsName(name)
                    ? null
                    : column(name, types.get(name), first.get(i));
            columns.add(column);
            if (column != null) {
                fields.add(new RecordField(name, dataType(column)));
            }
        }
        if (top) {
            fields.add(new RecordField(WriterForm.EXACT, RecordFieldType.STRING.getDataType()));
        }
        schema = new SimpleRecordSchema(fields);
    }

    private Column column(String name, @Nullable ValueType type, @Nullable Object first) {
        boolean tabular = format.isTabular();
        if (FLAGS.contains(name.substring(name.lastIndexOf('.') + 1))) {
            return new Scalar(Boolean.class);
        }
        if (type != null && !(tabular && type.list())) {
            Class<?> holds =
                    switch (type.scalar()) {
                        case INT, UINT -> Long.class;
                        case FLOAT, DOUBLE -> Double.class;
                        case BOOL -> Boolean.class;
                        case STRING, DATETIME, UUID -> String.class;
                    };
            return type.list() ? new Items(holds) : new Scalar(holds);
        }
        if (tabular) {
            return new Scalar(String.class);
        }
        return switch (first) {
            case Fields end
            when NESTED.contains(name) -> new Nested(new WriterColumns(end, List.of(), Set.of(), format, false));
            case List<?> items -> new Items(classOf(items.isEmpty() ? null : items.getFirst()));
            case null, default -> new Scalar(classOf(first));
        };
    }

    private static Class<?> classOf(@Nullable Object value) {
        return value instanceof Long || value instanceof Double || value instanceof Boolean
                ? value.getClass()
                : String.class;
    }

    private static DataType dataType(Column column) {
        return switch (column) {
            case Scalar scalar -> dataType(scalar.holds());
            case Items items -> RecordFieldType.ARRAY.getArrayDataType(dataType(items.holds()));
            case Nested nested -> RecordFieldType.RECORD.getRecordDataType(nested.columns().schema);
        };
    }

    private static DataType dataType(Class<?> holds) {
        return Map.of(
                        Long.class,
                        RecordFieldType.LONG,
                        Double.class,
                        RecordFieldType.DOUBLE,
                        Boolean.class,
                        RecordFieldType.BOOLEAN)
                .getOrDefault(holds, RecordFieldType.STRING)
                .getDataType();
    }

    RecordSchema schema() {
        return schema;
    }

    /** The NiFi record, with what the columns cannot hold exactly in {@code _exact}. */
    Record toRecord(Fields record) {
        Map<String, Object> values = HashMap.newHashMap(columns.size() + 1);
        Map<String, Object> inexact = fill(record, values);
        if (!inexact.isEmpty()) {
            values.put(WriterForm.EXACT, JsonLines.text(Fields.of(inexact)));
        }
        return new MapRecord(schema, values, false, false);
    }

    /** Returns the fields that their columns do not hold exactly. */
    private Map<String, Object> fill(Fields record, Map<String, Object> values) {
        Map<String, Object> inexact = Map.of();
        boolean aligned = record.names().equals(firstNames);
        for (int i = 0; i < record.size(); i++) {
            Object value = record.get(i);
            if (value == null) {
                continue;
            }
            String name = record.names().get(i);
            int position = aligned ? i : firstNames.indexOf(name);
            if (!put(name, value, position < 0 ? null : columns.get(position), values)) {
                inexact = inexact.isEmpty() ? new LinkedHashMap<>() : inexact;
                inexact.put(name, value);
            }
        }
        return inexact;
    }

    private boolean put(String name, Object value, @Nullable Column column, Map<String, Object> values) {
        if (column instanceof Scalar scalar) {
            boolean exact = scalar.holds().isInstance(value);
            if (exact || scalar.holds() == String.class) {
                values.put(name, exact ? value : Values.isScalar(value) ? Values.text(value) : JsonLines.text(value));
            }
            return exact && format.keepsValue(value);
        }
        if (column instanceof Items items
                && value instanceof List<?> list
                && list.stream().allMatch(items.holds()::isInstance)) {
            values.put(name, list.toArray());
            return true;
        }
        if (column instanceof Nested nested && value instanceof Fields object) {
            Map<String, Object> members = new HashMap<>();
            values.put(name, new MapRecord(nested.columns().schema, members, false, false));
            return nested.columns().fill(object, members).isEmpty();
        }
        return false;
    }
}
