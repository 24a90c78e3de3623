package io.nifigraflo.mapping.field;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the field names that a resource uses, so that the work on a record needs no names. It is filled while the
 * resource is compiled, and only read afterwards.
 */
public final class FieldTable {
    public static final int MISSING = -1;
    static final int AMBIGUOUS = -2;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final BitSet namedByStep = new BitSet();

    /** All but the fields that are only the start of a path. */
    private final BitSet read = new BitSet();

    private final List<@Nullable Nested> paths = new ArrayList<>();

    /** A path, with the number of the field at which it starts. */
    record Nested(int head, FieldPath path) {}

    /** A field that a step names, as in {@code from}. Only these may be paths. */
    public int named(String name) {
        int field = implied(name);
        namedByStep.set(field);
        FieldPath path = FieldPath.of(name);
        if (path != null) {
            paths.set(field, new Nested(number(path.head()), path));
        }
        return field;
    }

    /** A field that counts only because a property or a transform's output has its name. */
    public int implied(String name) {
        int field = number(name);
        read.set(field);
        return field;
    }

    private int number(String name) {
        return numbers.computeIfAbsent(name, added -> {
            names.add(added);
            paths.add(null);
            return names.size() - 1;
        });
    }

    public int find(String name) {
        return numbers.getOrDefault(name, MISSING);
    }

    public String name(int field) {
        return names.get(field);
    }

    @Nullable
    Nested path(int field) {
        return paths.get(field);
    }

    int size() {
        return names.size();
    }

    /**
     * For each field, its position among these columns. A loose match never takes a column that a field with an equal
     * or better claim has, and fields that a step names have the better claim.
     */
    public int[] bind(FieldNames columns) {
        int[] positions = new int[size()];
        Arrays.setAll(positions, field -> read.get(field) ? columns.indexOf(names.get(field)) : MISSING);
        Map<String, List<Integer>> byLooseName = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            byLooseName
                    .computeIfAbsent(Names.loose(columns.get(column)), name -> new ArrayList<>())
                    .add(column);
        }

        bindLoosely(namedByStep, positions, byLooseName);
        bindLoosely(read, positions, byLooseName);
        // The start of a path claims no column, so that a table whose names have dots is bound as any other.
        for (int field = 0; field < positions.length; field++) {
            Nested nested = paths.get(field);
            if (nested != null && positions[field] == MISSING && !read.get(nested.head())) {
                String head = nested.path().head();
                List<Integer> alike = byLooseName.getOrDefault(Names.loose(head), List.of());
                int exact = columns.indexOf(head);
                positions[nested.head()] =
                        exact >= 0 || alike.isEmpty() ? exact : alike.size() == 1 ? alike.getFirst() : AMBIGUOUS;
            }
        }
        return positions;
    }

    private void bindLoosely(BitSet fields, int[] positions, Map<String, List<Integer>> byLooseName) {
        BitSet claimed = new BitSet();
        fields.stream()
                .map(field -> positions[field])
                .filter(column -> column >= 0)
                .forEach(claimed::set);
        for (int field :
                fields.stream().filter(field -> positions[field] == MISSING).toArray()) {
            for (int column : byLooseName.getOrDefault(Names.loose(names.get(field)), List.of())) {
                if (!claimed.get(column)) {
                    positions[field] = positions[field] == MISSING ? column : AMBIGUOUS;
                }
            }
        }
    }
}
