package io.nifigraflo.yaml;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.text.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A map with known {@link Keys}, each under its main spelling. A mistyped key is reported and then read as
 * the one that was meant, so that it causes no further message.
 */
public final class Section {
    private final Node node;
    private final Map<String, Node> values = new LinkedHashMap<>();
    private boolean intact;

    Section(Node node, Keys keys) {
        this.node = node;
        this.intact = node.isMap();
        Map<String, Node> entries = node.entries();
        Map<String, String> spelled = new HashMap<>();
        entries.forEach((key, value) -> {
            String main = keys.spellings().get(key);
            String other = main == null ? null : spelled.putIfAbsent(main, key);
            if (other != null) {
                value.report(quoted(key) + " and " + quoted(other) + " mean the same; keep one");
            } else if (main != null) {
                values.put(main, value);
            }
        });
        entries.forEach((key, value) -> {
            if (!keys.spellings().containsKey(key)) {
                unknown(key, value, keys);
            }
        });
    }

    private Section(Node node, boolean intact) {
        this.node = node;
        this.intact = intact;
    }

    private void unknown(String key, Node value, Keys keys) {
        List<String> unused = keys.spellings().keySet().stream()
                .filter(spelling -> !values.containsKey(keys.spellings().get(spelling)))
                .toList();
        Optional<String> meant = Names.nearest(key, unused);
        value.report("unknown key " + quoted(key) + " in " + keys.title()
                + meant.map(found -> "; did you mean " + quoted(found) + "?").orElseGet(() -> keys.advice(key)));
        meant.map(keys.spellings()::get).ifPresentOrElse(main -> values.put(main, value), () -> intact = false);
    }

    /** This section, with those keys of another that it does not have itself and that pass the test. */
    public Section over(Section defaults, Predicate<String> inherited) {
        Section merged = new Section(node, intact && defaults.intact);
        defaults.values.forEach((key, value) -> {
            if (inherited.test(key)) {
                merged.values.put(key, value);
            }
        });
        merged.values.putAll(values);
        return merged;
    }

    /** This section, without those of these keys that are {@linkplain #isSet not set}. */
    public Section withoutUnset(String... keys) {
        Section rest = new Section(node, intact);
        rest.values.putAll(values);
        Arrays.stream(keys).filter(key -> has(key) && !isSet(key)).forEach(rest.values::remove);
        return rest;
    }

    /** Whether the key has a value other than false, an empty list or an empty map. */
    public boolean isSet(String key) {
        Node value = get(key);
        return value.isList()
                ? !value.items().isEmpty()
                : value.isMap()
                        ? !value.entries().isEmpty()
                        : value.isPresent() && value.asFlag().orElse(true);
    }

    /** The key's value. A null counts as none. */
    public Node get(String key) {
        Node value = values.get(key);
        return value == null ? node.absent() : value.isNull() ? value.absent() : value;
    }

    public Node required(String key) {
        if (!has(key)) {
            lacks(isWritten(key) ? quoted(key) + " needs a value" : "the key " + quoted(key) + " is missing");
        }
        return get(key);
    }

    public boolean has(String key) {
        return get(key).isPresent();
    }

    /** Whether the key is there, if only with a null. */
    public boolean isWritten(String key) {
        return values.containsKey(key);
    }

    /** The keys that have a value. */
    public List<String> keys() {
        return values.keySet().stream().filter(this::has).toList();
    }

    /** False if it is no map or has a key of unknown meaning, so that what seems missing may be there. */
    public boolean isIntact() {
        return intact;
    }

    /** Reports that something is missing, unless a mistake that is already reported may be the cause. */
    public void lacks(String message) {
        if (intact) {
            node.report(message);
        }
    }

    public void report(String message) {
        node.report(message);
    }

    /** Reports each of these keys that is there. */
    public void refuse(String reason, String... keys) {
        for (String key : keys) {
            if (has(key)) {
                get(key).report(quoted(key) + " " + reason);
            }
        }
    }

    public Problems problems() {
        return node.problems();
    }
}
