package io.nifigraflo.function;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The functions that a manifest can name. A manifest never runs other code. */
public final class Functions {
    private static final Map<String, List<Definition>> MODULES = new TreeMap<>(Map.of(
            "graflo.util.transform",
            Stream.of(TextFunctions.ALL, KeyFunctions.ALL, DateFunctions.ALL, ListFunctions.ALL, Casts.NUMBER_FUNCTIONS)
                    .flatMap(List::stream)
                    .toList(),
            "builtins",
            Casts.BUILTINS,
            "nifi_graflo",
            EtlFunctions.ALL));

    private Functions() {}

    /**
     * A function with its parameters bound.
     *
     * @throws BadValueException if the module, the function or a parameter is unknown, or a parameter is missing or unfit
     */
    public static TransformFunction resolve(String module, String name, Fields params) {
        return definition(module, name).bind(params);
    }

    /** How many inputs a function takes. An unknown one is refused as by {@link #resolve}. */
    public static Arity arity(String module, String name) {
        return definition(module, name).arity();
    }

    /** The function for an entry of a resource's {@code types}. An unknown name is refused as by {@link #resolve}. */
    public static TransformFunction cast(String typeName) {
        TransformFunction cast = Casts.BY_NAME.get(typeName);
        if (cast == null) {
            throw new BadValueException(
                    "unknown type " + Names.quoted(typeName) + choices(typeName, Casts.BY_NAME.keySet()));
        }
        return cast;
    }

    private static Definition definition(String module, String name) {
        List<Definition> definitions = MODULES.get(module);
        if (definitions == null) {
            throw new BadValueException("unknown module " + Names.quoted(module)
                    + " (a manifest cannot run Python code)" + choices(module, MODULES.keySet()));
        }
        for (Definition definition : definitions) {
            if (definition.name().equals(name)) {
                return definition;
            }
        }
        String hint = MODULES.entrySet().stream()
                .filter(other -> names(other.getValue()).contains(name))
                .map(other -> "; it is in the module " + Names.quoted(other.getKey()))
                .findFirst()
                .orElseGet(() -> choices(name, names(definitions)));
        throw new BadValueException("the module " + module + " has no function " + Names.quoted(name) + hint);
    }

    private static List<String> names(List<Definition> definitions) {
        return definitions.stream().map(Definition::name).toList();
    }

    /** The nearest of the known names or, if none is near, all of them. */
    static String choices(String name, Collection<String> known) {
        String suggestion = Names.suggestion(name, known);
        return suggestion.isEmpty() ? "; use one of " + String.join(", ", new TreeSet<>(known)) : suggestion;
    }
}
