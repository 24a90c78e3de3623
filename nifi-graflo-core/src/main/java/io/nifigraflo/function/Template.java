package io.nifigraflo.function;

import io.nifigraflo.value.Converter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with places for the inputs: {@code {0}-{1}} or {@code u_{userId}}.
 *
 * @param literals the text before, between and after the places
 * @param places for each, the position of its input
 */
record Template(List<String> literals, List<Integer> places, int inputs) implements TransformFunction {
    private static final Pattern PIECE = Pattern.compile("\\{\\{|}}|\\{([^{}]*)}|[^{}]+");
    private static final Pattern POSITION = Pattern.compile("\\d{1,4}");

    static Template parse(String template) {
        List<String> literals = new ArrayList<>();
        List<String> names = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        Matcher piece = PIECE.matcher(template);
        for (int start = 0; start < template.length(); start = piece.end()) {
            if (!piece.region(start, template.length()).lookingAt()) {
                throw Converter.bad(template, "has a brace without a partner; write {{ or }} for a brace itself");
            }
            if (piece.group(1) == null) {
                literal.append(piece.group().replace("{{", "{").replace("}}", "}"));
            } else {
                names.add(piece.group(1));
                literals.add(literal.toString());
                literal.setLength(0);
            }
        }
        literals.add(literal.toString());
        List<Integer> places = places(template, names);
        return new Template(List.copyOf(literals), places, Collections.max(places) + 1);
    }

    private static List<Integer> places(String template, List<String> names) {
        if (names.isEmpty() || names.contains("")) {
            throw Converter.bad(template, "needs a place for each input, such as {0} or {name}");
        }
        if (names.stream().allMatch(POSITION.asMatchPredicate())) {
            return names.stream().map(Integer::valueOf).toList();
        }
        if (names.stream().anyMatch(POSITION.asMatchPredicate())) {
            throw Converter.bad(template, "mixes positions and names");
        }
        return names.stream().map(names.stream().distinct().toList()::indexOf).toList();
    }

    @Override
    public String apply(List<@Nullable Object> arguments) {
        Inputs.expect(inputs, arguments);
        StringBuilder text = new StringBuilder(literals.getFirst());
        for (int i = 0; i < places.size(); i++) {
            text.append(Inputs.text(arguments.get(places.get(i)))).append(literals.get(i + 1));
        }
        return text.toString();
    }
}
