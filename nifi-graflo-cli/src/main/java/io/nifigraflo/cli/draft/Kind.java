package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A vertex or edge type, with the properties for which its rows had values. */
final class Kind {
    /** Such values look like numbers, but nobody adds them up. */
    private static final Set<String> CODES = Set.of("id", "zip", "code", "phone", "version", "isbn", "postcode");

    private final String name;
    private final Map<String, TypeGuess> properties = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    /** The first column that filled each property. */
    private final Map<String, Column> sources = new HashMap<>();

    private final Map<String, ValueType> stated = new HashMap<>();
    private final Set<String> otherKeys = new LinkedHashSet<>();
    private long rows;
    private boolean blank;

    Kind(String name) {
        this.name = name;
    }

    void observe(Fields row, Map<String, Column> columns) {
        rows++;
        columns.forEach((property, column) -> {
            Object value = column.valueIn(row);
            if (value != null) {
                String spelling = spellings.computeIfAbsent(Names.loose(property), unused -> property);
                properties.computeIfAbsent(spelling, unused -> new TypeGuess()).observe(value);
                sources.putIfAbsent(spelling, column);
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

    /** Gives a property a type that its values do not show. */
    void state(String property, ValueType type) {
        stated.put(Names.loose(property), type);
    }

    /** The properties by which edges look its vertices up. */
    Set<String> otherKeys() {
        return otherKeys;
    }

    List<Property> properties() {
        List<Property> declared = new ArrayList<>();
        properties.forEach((property, guess) -> declared.add(new Property(property, type(property, guess.result()))));
        return declared;
    }

    private @Nullable ValueType type(String property, @Nullable Scalar guessed) {
        ValueType given = stated.getOrDefault(
                Names.loose(property),
                Objects.requireNonNull(sources.get(property)).heading().type());
        if (given != null && (given.list() || given.format() != null)) {
            return given;
        }
        if (guessed == null
                || otherKeys.contains(property)
                || (given == null ? isCode(property) : given.scalar() == Scalar.STRING)) {
            return null;
        }
        return given != null && guessed == Scalar.INT ? given : ValueType.of(guessed);
    }

    private static boolean isCode(String property) {
        return !Collections.disjoint(CODES, Words.of(property));
    }
}
