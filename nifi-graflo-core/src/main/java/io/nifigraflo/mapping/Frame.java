package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.record.Fault;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One place in a record while a pipeline runs on it: its columns, and what transforms have made of them. */
final class Frame {
    /** A field that a transform has set to nothing. */
    private static final Object EMPTY = new Object();
    /** A column that has been renamed. */
    private static final Object GONE = new Object();

    private final FieldTable table;
    private final @Nullable Frame parent;
    private final List<Object> path;
    private final Object value;
    private final Fields columns;
    private final int[] positions;

    private @Nullable Object @Nullable [] replaced;
    private @Nullable Object @Nullable [] outputs;
    private boolean @Nullable [] taken;
    private List<Dressed> dressed = List.of();

    /** The two fields that one {@code dress} gave. */
    record Dressed(int keyField, String key, int valueField, Object value) {}

    /** The path holds the keys (text) and list positions (integers) that lead here. */
    Frame(FieldTable table, @Nullable Frame parent, List<Object> path, Object value, int[] positions) {
        this.table = table;
        this.parent = parent;
        this.path = path;
        this.value = value;
        this.columns = value instanceof Fields fields ? fields : Fields.NONE;
        this.positions = positions;
    }

    List<Object> path() {
        return path;
    }

    /** What lies here: an object, or else a scalar or list, which has no columns. */
    Object value() {
        return value;
    }

    /** A field as transforms have left it. An empty cell is still empty text. */
    @Nullable
    Object get(int field) {
        Object output = outputs == null ? null : outputs[field];
        return output == null ? column(field) : unwrapped(output);
    }

    /** A field that has a value, here or at the nearest place above. */
    @Nullable
    Object getUpwards(int field) {
        Object found = get(field);
        if (!Values.isAbsent(found)) {
            return found;
        }
        return parent == null ? null : parent.getUpwards(field);
    }

    /** A field without regard to transforms' outputs. */
    @Nullable
    Object column(int field) {
        Object replacement = replaced == null ? null : replaced[field];
        if (replacement != null) {
            return unwrapped(replacement);
        }
        int position = positions[field];
        if (position == FieldTable.AMBIGUOUS) {
            throw new Fault(
                            "several fields that match " + Names.quoted(table.name(field)),
                            ": they differ from it only in case or spaces")
                    .rejection();
        }
        return position == FieldTable.MISSING ? null : columns.get(position);
    }

    /** Whether the field exists, with or without a value. */
    boolean has(int field) {
        if (outputs != null && outputs[field] != null) {
            return true;
        }
        return positions[field] != FieldTable.MISSING && (replaced == null || !GONE.equals(replaced[field]));
    }

    /** Whether a transform has given this field and no vertex step has used it up. */
    boolean offers(int field) {
        return outputs != null && outputs[field] != null && (taken == null || !taken[field]);
    }

    /** Uses up an output. */
    @Nullable
    Object take(int field) {
        if (taken == null) {
            taken = new boolean[positions.length];
        }
        taken[field] = true;
        return get(field);
    }

    /** Sets a transform's output. No value never undoes an earlier output. */
    void output(int field, @Nullable Object output) {
        if (outputs == null) {
            outputs = new Object[positions.length];
        }
        if (output != null || outputs[field] == null) {
            outputs[field] = output == null ? EMPTY : output;
        }
    }

    /** Changes a column for every step that follows. */
    void replace(int field, @Nullable Object replacement) {
        if (replaced == null) {
            replaced = new Object[positions.length];
        }
        replaced[field] = replacement == null ? EMPTY : replacement;
        if (outputs != null) {
            outputs[field] = null;
        }
    }

    void remove(int field) {
        replace(field, GONE);
    }

    void dress(Dressed fields) {
        if (dressed.isEmpty()) {
            dressed = new ArrayList<>();
        }
        dressed.add(fields);
    }

    /** What {@code dress} has given and no vertex step has used up; a step takes from this list. */
    List<Dressed> dressed() {
        return dressed;
    }

    /** The whole object as transforms have left it. */
    Fields current() {
        if (outputs == null && replaced == null) {
            return columns;
        }
        Map<String, @Nullable Object> all = new LinkedHashMap<>(columns.toMap());
        for (int field = 0; field < positions.length; field++) {
            if ((outputs != null && outputs[field] != null) || (replaced != null && replaced[field] != null)) {
                all.put(table.name(field), get(field));
            }
        }
        return Fields.of(all);
    }

    private static @Nullable Object unwrapped(Object held) {
        return EMPTY.equals(held) || GONE.equals(held) ? null : held;
    }
}
