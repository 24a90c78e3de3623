package io.nifigraflo.function;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ListText;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The module {@code nifi_graflo}: what loading a graph needs daily. */
final class EtlFunctions {
    private static final Arity SEVERAL = new Arity(1, Integer.MAX_VALUE);

    static final List<Definition> ALL = List.of(
            Definition.of("prefix", EtlFunctions::prefix, "prefix"),
            new Definition("template", SEVERAL, List.of("template"), given -> Template.parse(given.text("template"))),
            Definition.of("regex_replace", RegexFunctions::replace, "pattern", "replacement"),
            Definition.of("regex_extract", RegexFunctions::extract, "pattern", "group"),
            Definition.of("split", EtlFunctions::split, "sep"),
            Definition.ofText("trim", Converter::trim),
            Definition.ofText("lower", text -> text.toLowerCase(Locale.ROOT)),
            Definition.ofText("upper", text -> text.toUpperCase(Locale.ROOT)),
            new Definition("first_non_empty", SEVERAL, List.of("default", "null_values"), EtlFunctions::firstNonEmpty),
            Definition.of("map_values", EtlFunctions::mapValues, "values", "default"),
            new Definition("constant", new Arity(0, Integer.MAX_VALUE), List.of("value"), EtlFunctions::constant));

    private EtlFunctions() {}

    private static TransformFunction prefix(Parameters parameters) {
        String prefix = parameters.text("prefix");
        return Inputs.onText(prefix::concat);
    }

    private static TransformFunction split(Parameters parameters) {
        String separator = parameters.separator("sep", ",");
        return Inputs.onText(text -> {
            List<?> enclosed = ListText.enclosed(Converter.trim(text), separator);
            return enclosed == null
                    ? Converter.split(text, separator)
                    : enclosed.stream()
                            .filter(item -> !Values.isAbsent(item))
                            .map(Inputs::text)
                            .toList();
        });
    }

    private static TransformFunction firstNonEmpty(Parameters parameters) {
        Object fallback = parameters.optional("default");
        Set<String> nullValues = Set.copyOf(parameters.texts("null_values"));
        return Inputs.evenIfAbsent(arguments -> {
            for (Object value : arguments) {
                if (value != null && !(Values.isScalar(value) && isEmpty(Values.text(value), nullValues))) {
                    return value;
                }
            }
            return fallback;
        });
    }

    private static boolean isEmpty(String text, Set<String> nullValues) {
        return Converter.trim(text).isEmpty() || nullValues.contains(text);
    }

    private static TransformFunction mapValues(Parameters parameters) {
        Fields values = parameters.mapping("values");
        boolean hasDefault = parameters.given().names().indexOf("default") >= 0;
        Object fallback = parameters.optional("default");
        return Inputs.onValue(value -> {
            int position = values.names().indexOf(Inputs.text(value));
            return position >= 0 ? values.get(position) : hasDefault ? fallback : value;
        });
    }

    private static TransformFunction constant(Parameters parameters) {
        Object value = parameters.required("value");
        return Inputs.evenIfAbsent(unused -> value);
    }
}
