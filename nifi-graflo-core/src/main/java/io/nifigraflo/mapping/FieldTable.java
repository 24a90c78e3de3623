package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the field names that a resource uses, so that the work on a record needs no names. It is filled while the
 * resource is compiled, and only read afterwards.
 */
final class FieldTable {
    static final int MISSING = -1;
    static final int AMBIGUOUS = -2;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final BitSet namedByStep = new BitSet();

    /** A field that a step names, as in {@code from}. */
    int named(String name) {
        int field = implied(name);
        namedByStep.set(field);
        return field;
    }

    /** A field that counts only because a property or a transform's output has its name. */
    int implied(String name) {
        return numbers.computeIfAbsent(name, added -> {
            names.add(added);
            return names.size() - 1;
        });
    }

    int find(String name) {
        return numbers.getOrDefault(name, MISSING);
    }

    String name(int field) {
        return names.get(field);
    }

    int size() {
        return names.size();
    }

    /**
     * For each field, its position among these columns. A loose match never takes a column that a field with an equal
     * or better claim has, and fields that a step names have the better claim.
     */
    int[] bind(FieldNames columns) {
        int[] positions = new int[size()];
        Arrays.setAll(positions, field -> columns.indexOf(names.get(field)));
        Map<String, List<Integer>> byLooseName = new HashMap<>();
        for (int column = 0; column < columns.size(); column++) {
            byLooseName
                    .computeIfAbsent(Names.loose(columns.get(column)), name -> new ArrayList<>())
                    .add(column);
        }
        BitSet everyField = new BitSet();
        everyField.set(0, size());
        bindLoosely(namedByStep, positions, byLooseName);
        bindLoosely(everyField, positions, byLooseName);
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
