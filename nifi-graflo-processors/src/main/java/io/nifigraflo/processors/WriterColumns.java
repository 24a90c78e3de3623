package io.nifigraflo.processors;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.Markers;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.DataType;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.apache.nifi.serialization.record.type.ArrayDataType;
import org.apache.nifi.serialization.record.type.RecordDataType;
import org.jspecify.annotations.Nullable;

/**
 * The NiFi schema for one output's graph records. A column has its declared type, or else that of its first value. It
 * is never a choice of types, since NiFi's writers would then turn the text 007 into a number.
 *
 * <p>One rule keeps the values whole: a column is trusted only with a value of its own type, and in a format without
 * types only with a {@linkplain #isPlain plain} one. Every other value also goes into {@code _exact}. Putting all of them
 * there would undo, without a word, whatever a processor on the way does to a column.
 */
final class WriterColumns {
    private static final Set<String> FLAGS = Set.of(Markers.REFERENCE, Markers.DESCRIBED, Markers.STRICT);
    private static final Set<String> NESTED = Set.of(Markers.SOURCE, Markers.TARGET, Markers.LOOKUP);

    private final WriterFormat format;
    private final RecordSchema schema;

    /** No record of this output will set the {@code unused} flags. */
    WriterColumns(Fields first, List<Property> declared, Set<String> unused, WriterFormat format) {
        this.format = format;
        List<RecordField> columns = columns(first, declared, unused);
        columns.add(new RecordField(Markers.EXACT, RecordFieldType.STRING.getDataType()));
        schema = new SimpleRecordSchema(columns);
    }

    private List<RecordField> columns(Fields first, List<Property> declared, Set<String> unused) {
        Map<String, @Nullable ValueType> types = new HashMap<>();
        declared.forEach(property -> types.put(property.name(), property.type()));
        List<RecordField> columns = new ArrayList<>();
        for (String name : first.names().asList()) {
            if (!unused.contains(name) && format.names().matcher(name).matches()) {
                columns.add(new RecordField(name, column(name, types.get(name), first.get(name))));
            }
        }
        return columns;
    }

    private DataType column(String name, @Nullable ValueType type, @Nullable Object first) {
        if (FLAGS.contains(name.substring(name.lastIndexOf('.') + 1))) {
            return RecordFieldType.BOOLEAN.getDataType();
        }
        if (format.isFlat() && (type == null || type.list())) {
            return RecordFieldType.STRING.getDataType();
        }
        if (type != null) {
            RecordFieldType scalar =
                    switch (type.scalar()) {
                        case INT, UINT -> RecordFieldType.LONG;
                        case FLOAT, DOUBLE -> RecordFieldType.DOUBLE;
                        case BOOL -> RecordFieldType.BOOLEAN;
                        case STRING, DATETIME, UUID -> RecordFieldType.STRING;
                    };
            return type.list() ? RecordFieldType.ARRAY.getArrayDataType(scalar.getDataType()) : scalar.getDataType();
        }
        if (first instanceof Fields end && NESTED.contains(name)) {
            return RecordFieldType.RECORD.getRecordDataType(new SimpleRecordSchema(columns(end, List.of(), Set.of())));
        }
        return first instanceof List<?> items
                ? RecordFieldType.ARRAY.getArrayDataType(
                        typeFor(items.isEmpty() ? null : items.getFirst()).getDataType())
                : typeFor(first).getDataType();
    }

    /** Text stands in for every kind of value that has no column type. */
    private static RecordFieldType typeFor(@Nullable Object value) {
        if (value instanceof Long) {
            return RecordFieldType.LONG;
        }
        if (value instanceof Double) {
            return RecordFieldType.DOUBLE;
        }
        return value instanceof Boolean ? RecordFieldType.BOOLEAN : RecordFieldType.STRING;
    }

    RecordSchema schema() {
        return schema;
    }

    Record toRecord(Fields record) {
        Map<String, Object> values = HashMap.newHashMap(record.size() + 1);
        Map<String, Object> exact = fill(schema, record, values);
        if (!exact.isEmpty()) {
            values.put(Markers.EXACT, JsonLines.text(Fields.of(exact)));
        }
        return new MapRecord(schema, values, false, false);
    }

    /** Returns the fields that their columns are not trusted with. */
    private Map<String, Object> fill(RecordSchema columns, Fields record, Map<String, Object> values) {
        Map<String, Object> exact = Map.of();
        for (int i = 0; i < record.size(); i++) {
            String name = record.names().get(i);
            Object value = record.get(i);
            if (value != null && !put(name, value, columns.getDataType(name).orElse(null), values)) {
                exact = exact.isEmpty() ? new LinkedHashMap<>() : exact;
                exact.put(name, value);
            }
        }
        return exact;
    }

    private boolean put(String name, Object value, @Nullable DataType column, Map<String, Object> values) {
        if (column == null) {
            return false;
        }
        if (fits(value, column)) {
            values.put(name, value instanceof List<?> items ? items.toArray() : value);
            return format.hasTypes() || isPlain(value);
        }
        if (column instanceof RecordDataType nested && value instanceof Fields object) {
            Map<String, Object> members = new HashMap<>();
            values.put(name, new MapRecord(nested.getChildSchema(), members, false, false));
            return fill(nested.getChildSchema(), object, members).isEmpty();
        }
        if (column.getFieldType() == RecordFieldType.STRING) {
            values.put(name, Values.isScalar(value) ? Values.text(value) : JsonLines.text(value));
        }
        return false;
    }

    private static boolean fits(@Nullable Object value, DataType column) {
        if (column instanceof ArrayDataType array) {
            return value instanceof List<?> items
                    && items.stream().allMatch(item -> fits(item, array.getElementType()));
        }
        RecordFieldType type = column.getFieldType();
        return type == RecordFieldType.STRING ? value instanceof String : type == typeFor(value);
    }

    /** A whole number, a boolean, or words: text with a letter that no number has, and nothing to escape or trim. */
    private static boolean isPlain(Object value) {
        if (!(value instanceof String text)) {
            return value instanceof Long || value instanceof Boolean;
        }
        return text.chars().anyMatch(c -> Character.isLetter(c) && c != 'e' && c != 'E')
                && text.chars().noneMatch(c -> c == '"' || c == '\\' || Character.isISOControl(c))
                && text.equals(text.strip())
                && !text.equalsIgnoreCase("true")
                && !text.equalsIgnoreCase("false");
    }
}
