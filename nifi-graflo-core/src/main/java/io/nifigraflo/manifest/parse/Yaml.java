package io.nifigraflo.manifest.parse;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A YAML value. Scalars stay text until a reader says what it wants, so that {@code NO} and {@code 007} survive. */
sealed interface Yaml {

    int line();

    /** @param plain whether it is written without quotes, and so may stand for a number, a truth value or null */
    record Scalar(int line, String text, boolean plain) implements Yaml {
        private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

        boolean isNull() {
            return plain && NULLS.contains(text);
        }
    }

    record Sequence(int line, List<Yaml> items) implements Yaml {}

    record Mapping(int line, Map<String, Entry> entries) implements Yaml {}

    /** @param line the key's */
    record Entry(int line, Yaml value) {}
}
