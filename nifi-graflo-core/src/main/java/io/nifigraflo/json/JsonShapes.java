package io.nifigraflo.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The key sequences of the JSON objects seen so far, as a tree. Following it predicts each next key, so that the parser
 * need only compare it, and ends at the {@link FieldNames} that all objects of that shape share.
 */
final class JsonShapes {
    /** Roughly the bytes that are kept, however many shapes a file has. */
    private static final int BUDGET = 12_000_000;

    private static final int COST_PER_KEY = 400;
    private static final int COST_PER_CHARACTER = 6;
    static final int MAX_KEPT_TEXT = 32;

    private final Map<FieldNames, FieldNames> shared = new HashMap<>();
    private Shape root = new Shape(null, "");
    private long spent;

    /** The shape before a record's first key. */
    Shape start() {
        if (spent > BUDGET) {
            root = new Shape(null, "");
            shared.clear();
            spent = 0;
        }
        return root;
    }

    /** Whether there is room to remember one more thing. A record that has used it all is still read. */
    private boolean afford(long cost) {
        spent += cost;
        return spent <= BUDGET;
    }

    /** A text, and its characters with their quotes. */
    @SuppressWarnings("ArrayRecordComponent")
    record Spelled(String text, char[] chars) {}

    /** The keys of an object up to some point. */
    final class Shape {
        private final @Nullable Shape parent;
        private final SerializedString key;
        private @Nullable Shape likelyNext;
        private @Nullable Map<String, Shape> allNext;
        private @Nullable Shape inner;
        private @Nullable FieldNames names;
        private char @Nullable [] spelledKey;

        /** The first short text that the last key had. */
        @Nullable
        Spelled firstText;

        /** Of a shape without keys: how many the last object had. */
        int likelySize;

        private Shape(@Nullable Shape parent, String key) {
            this.parent = parent;
            this.key = new SerializedString(key);
        }

        /** Reads the next key. Returns the shape with it, or null at the object's end. */
        @Nullable
        Shape next(JsonParser parser) throws IOException {
            if (likelyNext == null) {
                parser.nextToken();
            } else if (parser.nextFieldName(likelyNext.key)) {
                return likelyNext;
            }
            return parser.hasToken(JsonToken.FIELD_NAME) ? with(parser.currentName()) : null;
        }

        @Nullable
        Shape likelyNext() {
            return likelyNext;
        }

        /** The last key, with its quotes and its colon. */
        char[] spelledKey() {
            if (spelledKey == null) {
                spelledKey = ('"' + String.valueOf(key.asQuotedChars()) + "\":").toCharArray();
            }
            return spelledKey;
        }

        Shape with(String name) {
            Shape next = allNext == null ? null : allNext.get(name);
            if (next == null) {
                next = new Shape(this, JsonValues.wellFormed(name));
                if (!afford(COST_PER_KEY + (long) COST_PER_CHARACTER * name.length())) {
                    return next;
                }
                if (allNext == null) {
                    allNext = HashMap.newHashMap(1);
                }
                allNext.put(name, next);
            }
            likelyNext = next;
            return next;
        }

        /** The shape before the first key of an object that is nested in the last key's value. */
        Shape inner() {
            if (inner == null) {
                inner = new Shape(null, "");
            }
            return inner;
        }

        FieldNames names() {
            if (names == null) {
                FieldNames made = new FieldNames(keys());
                names = shared.get(made);
                if (names == null) {
                    names = made;
                    if (afford((long) COST_PER_KEY * made.size())) {
                        shared.put(made, made);
                    }
                }
            }
            return names;
        }

        private List<String> keys() {
            LinkedHashSet<String> keys = new LinkedHashSet<>();
            for (Shape shape = this; shape.parent != null; shape = shape.parent) {
                if (!keys.add(shape.key.getValue())) {
                    throw new BadValueException("the key " + Names.quoted(shape.key.getValue()) + " is repeated");
                }
            }
            return List.copyOf(keys.reversed());
        }
    }
}
