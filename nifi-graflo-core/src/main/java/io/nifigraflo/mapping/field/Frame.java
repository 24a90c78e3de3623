package io.nifigraflo.mapping.field;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.DecimalMark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One place in a record while a pipeline runs on it: its columns, and what transforms have made of them. */
public final class Frame {
    /** A field that a transform has set to nothing. */
    private static final Object EMPTY = new Object();
    /** A column that has been renamed. */
    private static final Object GONE = new Object();

    private final FieldTable table;
    private final DecimalMark decimalMark;
    private final @Nullable Frame parent;
    private final List<Object> path;
    private final Object value;
    private final Fields columns;
    private final int[] positions;

    private @Nullable Object @Nullable [] replaced;
    private @Nullable Object @Nullable [] outputs;
    private boolean @Nullable [] taken;
    private boolean @Nullable [] defaults;
    private List<Dressed> dressed = List.of();
    private Frame firstOfRecursion = this;

    /** The two fields that one {@code dress} gave. */
    public record Dressed(int keyField, String key, int valueField, Object value) {}

    /** The path holds the keys (text) and list positions (integers) that lead here. */
    public Frame(
            FieldTable table,
            DecimalMark decimalMark,
            @Nullable Frame parent,
            List<Object> path,
            Object value,
            int[] positions) {
        this.table = table;
        this.decimalMark = decimalMark;
        this.parent = parent;
        this.path = path;
        this.value = value;
        this.columns = value instanceof Fields fields ? fields : Fields.NONE;
        this.positions = positions;
    }

    /** That of the file which the record came in. */
    public DecimalMark decimalMark() {
        return decimalMark;
    }

    public List<Object> path() {
        return path;
    }

    /** What lies here: an object, or else a scalar or list, which has no columns. */
    public Object value() {
        return value;
    }

    /** A field as transforms have left it. An empty cell is still empty text. */
    public @Nullable Object get(int field) {
        Object output = outputs == null ? null : outputs[field];
        return output == null ? column(field, true) : unwrapped(output);
    }

    /** The place, here or above, where the field has a value. */
    public @Nullable Frame nearestWith(int field) {
        if (!Values.isAbsent(get(field))) {
            return this;
        }
        return parent == null ? null : parent.nearestWith(field);
    }

    public @Nullable Frame parent() {
        return parent;
    }

    /** Notes that {@code recurse} led here from that place. */
    public void repeat(Frame above) {
        firstOfRecursion = above.firstOfRecursion;
    }

    /** The place where this level first ran: this one, unless {@code recurse} led here. */
    public Frame firstOfRecursion() {
        return firstOfRecursion;
    }

    /** Whether this is the other place, or below it. */
    public boolean liesWithin(Frame other) {
        return equals(other) || (parent != null && parent.liesWithin(other));
    }

    /** A field without regard to transforms' outputs. */
    public @Nullable Object column(int field) {
        return column(field, false);
    }

    private @Nullable Object column(int field, boolean pathSeesOutputs) {
        Object replacement = replaced == null ? null : replaced[field];
        if (replacement != null) {
            return unwrapped(replacement);
        }
        int position = positions[field];
        return position >= 0 ? columns.get(position) : withoutColumn(field, pathSeesOutputs);
    }

    private @Nullable Object withoutColumn(int field, boolean pathSeesOutputs) {
        if (positions[field] == FieldTable.AMBIGUOUS) {
            throw new Fault(
                            "several fields that match " + Names.quoted(table.name(field)),
                            ": they differ from it only in case or spaces")
                    .rejection();
        }
        FieldTable.Nested nested = table.path(field);
        return nested == null
                ? null
                : nested.path().follow(pathSeesOutputs ? get(nested.head()) : column(nested.head()));
    }

    /** Whether the field exists, with or without a value. */
    public boolean has(int field) {
        if (outputs != null && outputs[field] != null) {
            return true;
        }
        return hasColumn(field);
    }

    public boolean hasColumn(int field) {
        return (positions[field] != FieldTable.MISSING || hasPath(field))
                && (replaced == null || !GONE.equals(replaced[field]));
    }

    private boolean hasPath(int field) {
        FieldTable.Nested nested = table.path(field);
        return nested != null && nested.path().exists(get(nested.head()));
    }

    /** Whether the field is a transform's output, other than a column that was changed in place. */
    public boolean isDerived(int field) {
        return outputs != null
                && outputs[field] != null
                && (replaced == null || replaced[field] == null || !hasColumn(field));
    }

    /** Whether two fields are one column or output. Names may differ in case, and two levels may run on one object. */
    public boolean isSameField(int field, Frame other, int otherField) {
        if (isDerived(field) || other.isDerived(otherField)) {
            return field == otherField && equals(other);
        }
        boolean same = positions[field] >= 0
                ? positions[field] == other.positions[otherField]
                : field == otherField && hasPath(field);
        return same && path.equals(other.path);
    }

    /** The field's name as the record spells it. */
    public String nameOf(int field) {
        return positions[field] < 0 || isDerived(field)
                ? table.name(field)
                : columns.names().get(positions[field]);
    }

    /** Notes whether a transform made its output of nothing, as a constant or a default is made. */
    void markDefault(int field, boolean isDefault) {
        if (isDefault && defaults == null) {
            defaults = new boolean[positions.length];
        }
        if (defaults != null) {
            defaults[field] = isDefault;
        }
    }

    public boolean isDefault(int field) {
        return defaults != null && defaults[field];
    }

    /** Whether a transform has given this field and no vertex step has used it up. */
    public boolean offers(int field) {
        return outputs != null && outputs[field] != null && (taken == null || !taken[field]);
    }

    /** Uses up an output. */
    public @Nullable Object take(int field) {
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
    public List<Dressed> dressed() {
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
