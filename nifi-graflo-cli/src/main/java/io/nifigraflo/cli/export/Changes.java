package io.nifigraflo.cli.export;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.cli.write.FreeNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whatever a format could not hold as it is stored. The user is told each of them. */
public final class Changes {
    private final Set<String> messages = new LinkedHashSet<>();

    public List<String> messages() {
        return List.copyOf(messages);
    }

    void add(String message) {
        messages.add(message);
    }

    static String property(String name, String owner) {
        return "the property " + quoted(name) + " of " + owner;
    }

    static String column(String name, String owner) {
        return "the column " + quoted(name) + " of " + owner;
    }

    void writtenAsText(Column column, String owner) {
        add(property(column.name(), owner) + " holds " + column.content() + ", which are written as "
                + (column.kind() == Kind.JSON ? "JSON text" : "text"));
    }

    /** The names of the properties in a format that does not allow the {@code unfit} characters. */
    Function<String, String> propertyNames(Columns columns, String owner, Pattern unfit) {
        return rename(columns.names(), List.of(), unfit, name -> property(name, owner));
    }

    Function<String, String> typeNames(Survey survey, Pattern unfit) {
        List<String> types =
                survey.vertices().stream().map(Survey.Vertices::type).toList();
        return rename(types, List.of(), unfit, name -> "the type " + quoted(name));
    }

    /** @param taken names that the format does not let a relation have */
    Function<@Nullable String, String> relationNames(Survey survey, Collection<String> taken, Pattern unfit) {
        List<String> named = survey.relations().stream()
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .toList();
        Function<String, String> names = rename(named, taken, unfit, name -> "the relation " + quoted(name));
        List<String> all = new ArrayList<>(taken);
        named.forEach(name -> all.add(names.apply(name)));
        String none = new FreeNames(all).take(Survey.NO_RELATION);
        if (named.size() < survey.relations().size()) {
            add("edges without a relation are given the relation " + quoted(none));
        }
        return relation -> relation == null ? none : names.apply(relation);
    }

    private Function<String, String> rename(
            List<String> names, Collection<String> taken, Pattern unfit, UnaryOperator<String> describe) {
        List<String> all = new ArrayList<>(names);
        all.addAll(taken);
        FreeNames free = new FreeNames(all);
        Map<String, String> renamed = new HashMap<>();
        for (String name : names) {
            if (name.isEmpty() || taken.contains(name) || unfit.matcher(name).find()) {
                String fit =
                        free.take(name.isEmpty() ? "_" : unfit.matcher(name).replaceAll("_"));
                renamed.put(name, fit);
                add(describe.apply(name) + " is called " + quoted(fit) + ", since the format does not allow its name");
            }
        }
        return name -> renamed.getOrDefault(name, name);
    }
}
