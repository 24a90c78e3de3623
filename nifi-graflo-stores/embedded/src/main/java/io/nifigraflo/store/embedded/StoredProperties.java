package io.nifigraflo.store.embedded;

import com.arcadedb.database.Document;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.VertexKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns properties into what ArcadeDB stores, and back, with no loss. A name that is spoken for is stored escaped. */
final class StoredProperties {
    static final String KEY = VertexKeys.KEY_FIELD;

    /** The relation of an edge in the shared table. */
    static final String RELATION = "_relation";

    static final String INDEX_PREFIX = "_index_";

    private static final String ESCAPE = "~";

    private StoredProperties() {}

    static String storedName(String name) {
        boolean spokenFor = name.isEmpty() || name.startsWith("@") || name.startsWith(ESCAPE) || isOurs(name);
        return spokenFor ? ESCAPE + name : name;
    }

    static String originalName(String storedName) {
        return storedName.startsWith(ESCAPE) ? storedName.substring(ESCAPE.length()) : storedName;
    }

    static boolean isOurs(String storedName) {
        return storedName.equals(KEY) || storedName.equals(RELATION) || storedName.startsWith(INDEX_PREFIX);
    }

    /** Whether the record has no property but these. */
    static boolean areOnly(List<String> names, Document record) {
        return record.getPropertyNames().stream().allMatch(name -> isOurs(name) || names.contains(originalName(name)));
    }

    static Map<String, Object> encode(Fields fields) {
        Map<String, Object> stored = LinkedHashMap.newLinkedHashMap(fields.size() + 1);
        fields.forEach((name, value) -> stored.put(storedName(name), encodeValue(value)));
        return stored;
    }

    private static Object encodeValue(Object value) {
        return switch (value) {
            case Fields nested -> encode(nested);
            case List<?> list -> mapItems(list, StoredProperties::encodeValue);
            default -> value;
        };
    }

    /** The record's properties by name, in an order that does not depend on how they arrived. */
    static Map<String, Object> decode(Document record) {
        return decodeInto(new TreeMap<>(), record.toMap(false));
    }

    /** Only these of its properties. */
    static Fields decode(Document record, FieldNames names) {
        @Nullable Object[] values = new Object[names.size()];
        for (int i = 0; i < values.length; i++) {
            Object stored = record.get(storedName(names.get(i)));
            values[i] = stored == null ? null : decodeValue(stored);
        }
        return new Fields(names, values);
    }

    private static Map<String, Object> decodeInto(Map<String, Object> properties, Map<?, ?> stored) {
        stored.forEach((name, value) -> {
            if (value != null && !isOurs(name.toString())) {
                properties.put(originalName(name.toString()), decodeValue(value));
            }
        });
        return properties;
    }

    private static Object decodeValue(Object value) {
        return switch (value) {
            case Map<?, ?> nested -> Fields.of(decodeInto(new LinkedHashMap<>(), nested));
            case List<?> list -> mapItems(list, StoredProperties::decodeValue);
            default -> value;
        };
    }

    static List<@Nullable Object> mapItems(Iterable<?> items, UnaryOperator<Object> mapping) {
        List<@Nullable Object> mapped = new ArrayList<>();
        for (Object item : items) {
            mapped.add(item == null ? null : mapping.apply(item));
        }
        return mapped;
    }
}
