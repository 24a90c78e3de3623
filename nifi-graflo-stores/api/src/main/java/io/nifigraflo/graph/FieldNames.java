package io.nifigraflo.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Distinct names in a fixed order. Records of one shape share an instance, so work on names is done once per shape. */
public final class FieldNames {
    public static final FieldNames NONE = new FieldNames(List.of());

    private final List<String> names;
    private final Map<String, Integer> positions;
    private final int hash;
    private final long length;

    /** A bit for each name's hash code. Each record is asked for several markers that it lacks. */
    private final long hashBits;

    public FieldNames(List<String> names) {
        this.names = List.copyOf(names);
        this.positions = HashMap.newHashMap(names.size());
        for (String name : this.names) {
            if (positions.putIfAbsent(name, positions.size()) != null) {
                throw new IllegalArgumentException("the name \"" + name + "\" is repeated");
            }
        }
        this.hash = this.names.hashCode();
        long bits = 0;
        long chars = 0;
        for (String name : this.names) {
            bits |= 1L << name.hashCode();
            chars += name.length();
        }
        hashBits = bits;
        length = chars;
    }

    public static FieldNames of(String... names) {
        return new FieldNames(List.of(names));
    }

    public int size() {
        return names.size();
    }

    public String get(int position) {
        return names.get(position);
    }

    /** The position of exactly this name, or -1. */
    public int indexOf(String name) {
        return (hashBits & 1L << name.hashCode()) == 0 ? -1 : positions.getOrDefault(name, -1);
    }

    /** The number of characters in all names. */
    public long length() {
        return length;
    }

    public List<String> asList() {
        return names;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof FieldNames that && hash == that.hash && names.equals(that.names));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
