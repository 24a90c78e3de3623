package io.nifigraflo.json;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line that is spelled as {@link JsonLines} writes most: one small object, without white space or escapes. All
 * other lines, and so all errors, are Jackson's. Not safe for concurrent use.
 */
final class CompactJson {
    /** Both lie within all {@link JsonLimits}. */
    private static final int MAX_LENGTH = 16_384;

    private static final int MAX_DEPTH = 8;
    private static final Object NOT_COMPACT = new Object();
    private static final char[] TRUE = "true".toCharArray();
    private static final char[] FALSE = "false".toCharArray();
    private static final char[] NULL = "null".toCharArray();

    private final JsonShapes shapes;
    private char[] line = {};
    private int at;

    /** The position of the line's closing brace, at which every scan but that of a text stops by itself. */
    private int last;

    CompactJson(JsonShapes shapes) {
        this.shapes = shapes;
    }

    /** Null if the line is not such an object. */
    @Nullable
    Fields read(char[] chars, int start, int length) {
        line = chars;
        at = start;
        last = start + length - 1;
        return length <= MAX_LENGTH
                        && chars[start] == '{'
                        && chars[last] == '}'
                        && value(shapes.start(), 1) instanceof Fields record
                        && at > last
                ? record
                : null;
    }

    private @Nullable Object value(JsonShapes.Shape owner, int depth) {
        return switch (at > last || depth > MAX_DEPTH ? 0 : line[at]) {
            case 0 -> NOT_COMPACT;
            case '"' -> text(owner);
            case '{' -> object(owner.inner(), depth);
            case '[' -> list(owner, depth);
            case 't' -> skip(TRUE) ? true : NOT_COMPACT;
            case 'f' -> skip(FALSE) ? false : NOT_COMPACT;
            case 'n' -> skip(NULL) ? null : NOT_COMPACT;
            default -> number();
        };
    }

    private Object object(JsonShapes.Shape empty, int depth) {
        @Nullable Object[] values = new Object[empty.likelySize];
        JsonShapes.Shape shape = empty;
        int size = 0;
        at++;
        while (!skip('}')) {
            shape = size == 0 || skip(',') ? key(shape) : null;
            Object value = shape == null ? NOT_COMPACT : value(shape, depth + 1);
            if (shape == null || value == NOT_COMPACT) {
                return NOT_COMPACT;
            }
            values = size < values.length ? values : Arrays.copyOf(values, 2 * size + 1);
            values[size++] = value;
        }
        empty.likelySize = size;
        return new Fields(shape.names(), size == values.length ? values : Arrays.copyOf(values, size));
    }

    private JsonShapes.@Nullable Shape key(JsonShapes.Shape before) {
        JsonShapes.Shape likely = before.likelyNext();
        if (likely != null && skip(likely.spelledKey())) {
            return likely;
        }
        int start = at + 1;
        int length = at < last && line[at] == '"' ? skipText() : -1;
        return length >= 0 && skip(':') ? before.with(new String(line, start, length)) : null;
    }

    private Object list(JsonShapes.Shape owner, int depth) {
        List<@Nullable Object> items = new ArrayList<>();
        at++;
        while (!skip(']')) {
            Object item = items.isEmpty() || skip(',') ? value(owner, depth + 1) : NOT_COMPACT;
            if (item == NOT_COMPACT) {
                return NOT_COMPACT;
            }
            items.add(item);
        }
        return items;
    }

    /** A text such as a type is the same in all records of a FlowFile. As one instance, it is hashed only once. */
    private Object text(JsonShapes.Shape owner) {
        JsonShapes.Spelled first = owner.firstText;
        if (first != null && skip(first.chars())) {
            return first.text();
        }
        int start = at + 1;
        int length = skipText();
        if (length < 0) {
            return NOT_COMPACT;
        }
        String text = new String(line, start, length);
        if (first == null && length <= JsonShapes.MAX_KEPT_TEXT) {
            owner.firstText = new JsonShapes.Spelled(text, Arrays.copyOfRange(line, start - 1, at));
        }
        return text;
    }

    /** Goes from a text's opening quote past its closing one. Returns its length, or -1. */
    private int skipText() {
        int start = at + 1;
        for (int i = start; i < last; i++) {
            char c = line[i];
            if (c == '"') {
                at = i + 1;
                return i - start;
            }
            if (c < ' ' || c == '\\' || Character.isSurrogate(c)) {
                break;
            }
        }
        return -1;
    }

    private Object number() {
        int start = at;
        boolean isNegative = skip('-');
        int first = at;
        long whole = 0;
        for (; isDigit(); at++) {
            whole = 10 * whole + (line[at] - '0');
        }
        if (at == first || (line[first] == '0' && at > first + 1)) {
            return NOT_COMPACT;
        }
        boolean hasFraction = skip('.');
        if (!hasFraction && at - start <= JsonValues.SHORT_NUMBER) {
            return isNegative ? -whole : whole;
        }
        while (isDigit()) {
            at++;
        }
        return line[at - 1] == '.' || at - start > Values.MAX_DIGITS / 2
                ? NOT_COMPACT
                : JsonValues.plainDecimal(new String(line, start, at - start));
    }

    private boolean isDigit() {
        return line[at] >= '0' && line[at] <= '9';
    }

    private boolean skip(char expected) {
        boolean isThere = at <= last && line[at] == expected;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private boolean skip(char[] expected) {
        if (expected.length > last - at) {
            return false;
        }
        for (int i = 0; i < expected.length; i++) {
            if (line[at + i] != expected[i]) {
                return false;
            }
        }
        at += expected.length;
        return true;
    }
}
