package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A vertex or edge type, with the properties for which its rows had values. */
final class Kind {
    /** Such values look like numbers, but nobody adds them up. */
    private static final Set<String> CODES = Set.of("id", "zip", "code", "phone", "version", "isbn", "postcode");

    private final String name;
    private final Map<String, TypeGuess> properties = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private long rows;
    private boolean blank;

    Kind(String name) {
        this.name = name;
    }

    void observe(Fields row, Map<String, Column> columns) {
        rows++;
        columns.forEach((property, column) -> {
            Object value = Sample.valueOf(row, column);
            if (value != null) {
                String spelling = spellings.computeIfAbsent(Names.loose(property), unused -> property);
                properties.computeIfAbsent(spelling, unused -> new TypeGuess()).observe(value);
            }
        });
    }

    String name() {
        return name;
    }

    long rows() {
        return rows;
    }

    void markBlank() {
        blank = true;
    }

    boolean isBlank() {
        return blank;
    }

    /** Each property as the manifest declares it: its name, with its type if it has one. */
    List<Object> declarations() {
        List<Object> declared = new ArrayList<>();
        properties.forEach((property, guess) -> {
            Scalar type = guess.result();
            boolean untyped = type == null || !Collections.disjoint(CODES, Column.words(property));
            declared.add(untyped ? property : new TreeMap<>(Map.of("name", property, "type", String.valueOf(type))));
        });
        return declared;
    }
}
