package io.nifigraflo.function;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.value.Converter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GraFlo's functions that take or give lists. */
final class ListFunctions {
    private static final Pattern QUOTED_ITEM = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'");
    private static final Pattern BRACKETS = Pattern.compile("^\\[|]$");

    static final List<Definition> ALL = List.of(
            Definition.of("parse_multi_item", ListFunctions::parseMultiItem, "mapper", "direct"),
            Definition.of(
                    "pick_unique_dict",
                    unused -> Inputs.onValue(
                            value -> Inputs.list(value).stream().distinct().toList())),
            Definition.of("clear_first_level_nones", ListFunctions::clearEmptyValues, "keys_keep_nones"));

    private ListFunctions() {}

    private static TransformFunction parseMultiItem(Parameters parameters) {
        Map<String, String> keysByName = new LinkedHashMap<>();
        if (parameters.optional("mapper") != null) {
            parameters.mapping("mapper").forEach((key, name) -> keysByName.put(Inputs.text(name), key));
        }
        parameters.texts("direct").forEach(key -> keysByName.put(key, key));
        if (keysByName.isEmpty()) {
            throw new BadValueException("name the keys to take in the parameter \"mapper\" or \"direct\"");
        }
        FieldNames names = new FieldNames(List.copyOf(keysByName.keySet()));
        return Inputs.onText(text -> {
            List<Map<String, String>> items = items(text);
            return new Fields(
                    names,
                    keysByName.values().stream().map(key -> column(items, key)).toArray());
        });
    }

    private static List<@Nullable String> column(List<Map<String, String>> items, String key) {
        List<@Nullable String> values = new ArrayList<>(items.size());
        items.forEach(item -> values.add(item.get(key)));
        return values;
    }

    private static List<Map<String, String>> items(String text) {
        List<String> items = QUOTED_ITEM
                .matcher(text)
                .results()
                .map(item -> item.group(item.group(1) == null ? 2 : 1))
                .toList();
        String bare = BRACKETS.matcher(text.strip()).replaceAll("");
        return (items.isEmpty() && !bare.isBlank() ? List.of(bare) : items)
                .stream().map(ListFunctions::pairs).toList();
    }

    private static Map<String, String> pairs(String item) {
        Map<String, String> pairs = new HashMap<>();
        for (String pair : Converter.split(item, ",")) {
            int colon = pair.indexOf(':');
            if (colon < 0) {
                throw Converter.bad(pair, "is not of the form key:value");
            }
            pairs.put(
                    pair.substring(0, colon).strip(), pair.substring(colon + 1).strip());
        }
        return pairs;
    }

    private static TransformFunction clearEmptyValues(Parameters parameters) {
        List<String> alwaysKept = parameters.texts("keys_keep_nones");
        return Inputs.onValue(value -> Inputs.list(value).stream()
                .map(item -> withoutEmptyValues(Inputs.object(item), alwaysKept))
                .toList());
    }

    private static Fields withoutEmptyValues(Fields object, List<String> alwaysKept) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        for (String name : object.names().asList()) {
            Object value = object.get(name);
            boolean empty = Values.isAbsent(value) || List.of().equals(value) || Fields.NONE.equals(value);
            if (!empty || alwaysKept.contains(name)) {
                kept.put(name, value);
            }
        }
        return Fields.of(kept);
    }
}
