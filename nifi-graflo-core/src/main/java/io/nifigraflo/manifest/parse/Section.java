package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.text.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A map with the keys of a {@link Shape}, each under its main spelling. A mistyped key is reported and then read as
 * the one that was meant, so that it causes no further message.
 */
final class Section {
    private final Node node;
    private final Map<String, Node> values = new LinkedHashMap<>();
    private boolean intact;

    Section(Node node, Shape shape) {
        this.node = node;
        this.intact = node.isMap();
        Map<String, Node> entries = node.entries();
        Map<String, String> spelled = new HashMap<>();
        entries.forEach((key, value) -> {
            String main = shape.spellings().get(key);
            String other = main == null ? null : spelled.putIfAbsent(main, key);
            if (other != null) {
                value.report(quoted(key) + " and " + quoted(other) + " mean the same; keep one");
            } else if (main != null) {
                values.put(main, value);
            }
        });
        entries.forEach((key, value) -> {
            if (!shape.spellings().containsKey(key)) {
                unknown(key, value, shape);
            }
        });
    }

    private Section(Node node, boolean intact) {
        this.node = node;
        this.intact = intact;
    }

    private void unknown(String key, Node value, Shape shape) {
        List<String> unused = shape.spellings().keySet().stream()
                .filter(spelling -> !values.containsKey(shape.spellings().get(spelling)))
                .toList();
        Optional<String> meant = Names.nearest(key, unused);
        value.report("unknown key " + quoted(key) + " in " + shape.title()
                + meant.map(found -> "; did you mean " + quoted(found) + "?").orElseGet(() -> shape.advice(key)));
        meant.map(shape.spellings()::get).ifPresentOrElse(main -> values.put(main, value), () -> intact = false);
    }

    /** This section, with those keys of another that it does not have itself and that pass the test. */
    Section over(Section defaults, Predicate<String> inherited) {
        Section merged = new Section(node, intact && defaults.intact);
        defaults.values.forEach((key, value) -> {
            if (inherited.test(key)) {
                merged.values.put(key, value);
            }
        });
        merged.values.putAll(values);
        return merged;
    }

    /** The key's value. A null counts as none. */
    Node get(String key) {
        Node value = values.get(key);
        return value == null ? node.absent() : value.isNull() ? value.absent() : value;
    }

    Node required(String key) {
        if (!has(key)) {
            lacks(isWritten(key) ? quoted(key) + " needs a value" : "the key " + quoted(key) + " is missing");
        }
        return get(key);
    }

    boolean has(String key) {
        return get(key).isPresent();
    }

    /** Whether the key is there, if only with a null. */
    boolean isWritten(String key) {
        return values.containsKey(key);
    }

    /** The keys that have a value. */
    List<String> keys() {
        return values.keySet().stream().filter(this::has).toList();
    }

    /** False if it is no map or has a key of unknown meaning, so that what seems missing may be there. */
    boolean isIntact() {
        return intact;
    }

    /** Reports that something is missing, unless a mistake that is already reported may be the cause. */
    void lacks(String message) {
        if (intact) {
            node.report(message);
        }
    }

    void report(String message) {
        node.report(message);
    }

    /** Reports each of these keys that is there. */
    void refuse(String reason, String... keys) {
        for (String key : keys) {
            if (has(key)) {
                get(key).report(quoted(key) + " " + reason);
            }
        }
    }

    Problems problems() {
        return node.problems();
    }
}
