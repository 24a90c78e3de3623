package io.nifigraflo.store.neo4j;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns values into what a Neo4j property can hold. What it cannot hold is kept whole, as text. */
final class StoredValues {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+([Z+-].*)?)?");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?");
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private StoredValues() {}

    /** An element's properties with its key, as the driver takes them. */
    static Map<String, Object> properties(String key, Fields fields, Set<String> dates) {
        Map<String, Object> stored = HashMap.newHashMap(fields.size() + 2);
        stored.put(Neo4jNames.KEY, key);
        fields.forEach((name, value) -> stored.put(Neo4jNames.property(name), encode(value, dates.contains(name))));
        return stored;
    }

    static Object encode(Object value, boolean declaredDate) {
        return switch (value) {
            case String text -> declaredDate ? dateOrText(text) : text;
            case BigDecimal number -> number.toPlainString();
            case Fields nested -> json(nested);
            case List<?> list -> list(list, declaredDate);
            default -> value;
        };
    }

    /** A Neo4j list holds scalars of one type, and no null. */
    private static Object list(List<?> items, boolean declaredDate) {
        if (!items.stream().allMatch(item -> item != null && Values.isScalar(item))) {
            return json(items);
        }
        if (isUniform(items)) {
            List<Object> encoded =
                    items.stream().map(item -> encode(item, declaredDate)).toList();
            // Dates stay text where some have a time or an offset and others have none.
            return isUniform(encoded) ? encoded : items;
        }
        return items.stream().allMatch(StoredValues::fitsADouble)
                ? items.stream().map(item -> ((Number) item).doubleValue()).toList()
                : json(items);
    }

    private static boolean isUniform(List<?> items) {
        return items.stream()
                .allMatch(item -> item.getClass() == items.getFirst().getClass());
    }

    private static boolean fitsADouble(Object item) {
        return item instanceof Double
                || (item instanceof Long whole && whole >= -EXACT_IN_A_DOUBLE && whole <= EXACT_IN_A_DOUBLE);
    }

    /** Text stays text unless the date gives it back exactly, since keys are made from the text. */
    private static Object dateOrText(String text) {
        Matcher parts = DATE.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        try {
            Temporal date = parts.group(1) == null
                    ? LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10))
                    : parts.group(2) == null ? LocalDateTime.parse(text) : OffsetDateTime.parse(text);
            return date instanceof LocalDate || text.equals(decode(date)) ? date : text;
        } catch (DateTimeException e) {
            return text;
        }
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    /** Dates come back as the text that they were made of, so it does not matter which are declared. */
    static Fields asStored(Fields fields) {
        return fields.mapValues(value -> encode(value, false));
    }

    /** An element's properties as the driver gives them, without our own. */
    static Fields fields(Map<String, Object> stored) {
        Map<String, Object> fields = HashMap.newHashMap(stored.size());
        stored.forEach((property, value) -> {
            String field = Neo4jNames.field(property);
            if (field != null) {
                fields.put(field, nearest(value));
            }
        });
        return Fields.of(fields);
    }

    /** What only an application can have written, such as a point or a duration, becomes text. */
    private static Object nearest(Object stored) {
        return switch (stored) {
            case List<?> items -> items.stream().map(StoredValues::nearest).toList();
            case byte[] bytes ->
                IntStream.range(0, bytes.length).mapToObj(i -> (long) bytes[i]).toList();
            default -> Objects.requireNonNullElseGet(decode(stored), stored::toString);
        };
    }

    /** A stored scalar as {@link Values} describes it. Null for anything else. */
    static @Nullable Object decode(@Nullable Object stored) {
        return switch (stored) {
            case null -> null;
            case LocalDate date -> date.toString();
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            case OffsetDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            case ZonedDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            case Double number -> Double.isFinite(number) ? number : null;
            default -> Values.isScalar(stored) ? stored : null;
        };
    }

    /** The stored values that may have this {@link Values#text}, whatever their property was declared as. */
    static List<Object> spelledAs(String text) {
        if (text.equals("true") || text.equals("false")) {
            return List.of(text, Boolean.valueOf(text));
        }
        if (!DECIMAL.matcher(text).matches()) {
            return Stream.of(text, dateOrText(text)).distinct().toList();
        }
        BigDecimal exact = new BigDecimal(text);
        return Stream.<Object>of(text, Values.number(exact), exact.doubleValue())
                .filter(value -> !(value instanceof BigDecimal)
                        && decode(value) != null
                        && Values.text(value).equals(text))
                .toList();
    }

    /** Roughly how much a parameter weighs, in characters. */
    static long size(@Nullable Object parameter) {
        if (parameter instanceof String text) {
            return text.length();
        }
        long size = Long.BYTES;
        if ((parameter instanceof Map<?, ?> map ? map.values() : parameter) instanceof Collection<?> items) {
            for (Object item : items) {
                size += size(item);
            }
        }
        return size;
    }

    private static String json(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(value, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        switch (value) {
            case Fields nested -> {
                json.writeStartObject();
                for (Map.Entry<String, Object> member : nested.toMap().entrySet()) {
                    json.writeFieldName(member.getKey());
                    write(member.getValue(), json);
                }
                json.writeEndObject();
            }
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    write(item, json);
                }
                json.writeEndArray();
            }
            case BigDecimal number -> json.writeNumber(number.toPlainString());
            case null, default -> json.writeObject(value);
        }
    }
}
