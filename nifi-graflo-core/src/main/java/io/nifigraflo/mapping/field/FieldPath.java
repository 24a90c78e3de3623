package io.nifigraflo.mapping.field;

import io.nifigraflo.graph.Fields;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A name such as {@code kits.0.hue}, as the way into a nested value. A field that has the whole name comes first. */
public final class FieldPath {
    private static final Pattern POSITION = Pattern.compile("-?\\d{1,9}");
    private static final Object NOT_THERE = new Object();

    private final String head;
    private final List<Part> parts;

    /** @param position null unless the key is a whole number, which can then pick a list's item */
    private record Part(String key, @Nullable Integer position) {}

    private FieldPath(List<String> keys) {
        head = keys.getFirst();
        parts = keys.stream()
                .skip(1)
                .map(key -> new Part(key, POSITION.matcher(key).matches() ? Integer.valueOf(key) : null))
                .toList();
    }

    /** Null unless the name has several parts, none of them empty. */
    public static @Nullable FieldPath of(String name) {
        List<String> keys = List.of(name.split("\\.", -1));
        return keys.size() == 1 || keys.contains("") ? null : new FieldPath(keys);
    }

    /** The names of the fields that may supply this one: itself and, for a path, its first part. */
    public static Stream<String> suppliers(String name) {
        FieldPath path = of(name);
        return path == null ? Stream.of(name) : Stream.of(name, path.head);
    }

    /** The field at which it starts. */
    public String head() {
        return head;
    }

    /** What it leads to from that field's value; null if anything on the way is missing. */
    public @Nullable Object follow(@Nullable Object start) {
        Object found = walk(start);
        return NOT_THERE.equals(found) ? null : found;
    }

    /** Whether its last part exists, with or without a value. */
    boolean exists(@Nullable Object start) {
        return !NOT_THERE.equals(walk(start));
    }

    private @Nullable Object walk(@Nullable Object start) {
        Object value = start;
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            Integer position = part.position();
            if (value instanceof Fields object) {
                int member = object.names().indexOf(part.key());
                value = member < 0 ? NOT_THERE : object.get(member);
            } else if (value instanceof List<?> items
                    && position != null
                    && position < items.size()
                    && position >= -items.size()) {
                value = items.get(Math.floorMod(position, items.size()));
            } else {
                return NOT_THERE;
            }
        }
        return value;
    }
}
