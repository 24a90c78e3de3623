package io.nifigraflo.function;

import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GraFlo's functions on text. */
final class TextFunctions {
    private static final Pattern WORD_BORDER =
            Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    static final List<Definition> ALL = List.of(
            Definition.of("split_keep_part", TextFunctions::splitKeepPart, "sep", "keep"),
            Definition.of("remove_prefix", TextFunctions::removePrefix, "prefix"),
            Definition.of("remove_suffix", TextFunctions::removeSuffix, "suffix"),
            Definition.ofText(
                    "camel_to_snake",
                    text -> WORD_BORDER.matcher(text).replaceAll("_").toLowerCase(Locale.ROOT)),
            Definition.of("snake_to_camel", TextFunctions::snakeToCamel, "upper_first"),
            Definition.ofText("standardize", TextFunctions::standardize),
            Definition.ofText("cast_ibes_analyst", TextFunctions::surnameAndInitial));

    private TextFunctions() {}

    private static TransformFunction splitKeepPart(Parameters parameters) {
        String separator = parameters.separator("sep", "/");
        Pattern splitter = Pattern.compile(separator, Pattern.LITERAL);
        List<Integer> positions = parameters.optional("keep") == null ? List.of(-1) : parameters.integers("keep");
        return Inputs.onText(text -> {
            String[] parts = splitter.split(text, -1);
            List<String> kept = new ArrayList<>(positions.size());
            for (int position : positions) {
                if (position >= parts.length || position < -parts.length) {
                    throw Converter.bad(text, "has no part " + position + " when split at " + Names.quoted(separator));
                }
                kept.add(parts[Math.floorMod(position, parts.length)]);
            }
            return String.join(separator, kept);
        });
    }

    private static TransformFunction removePrefix(Parameters parameters) {
        String prefix = parameters.text("prefix");
        return Inputs.onText(text -> text.startsWith(prefix) ? text.substring(prefix.length()) : text);
    }

    private static TransformFunction removeSuffix(Parameters parameters) {
        String suffix = parameters.text("suffix");
        return Inputs.onText(text -> text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text);
    }

    private static TransformFunction snakeToCamel(Parameters parameters) {
        boolean upperFirst = parameters.flag("upper_first");
        return Inputs.onText(text -> snakeToCamel(text, upperFirst));
    }

    private static String snakeToCamel(String text, boolean upperFirst) {
        int start = 0;
        int end = text.length();
        while (start < end && text.charAt(start) == '_') {
            start++;
        }
        while (start < end && text.charAt(end - 1) == '_') {
            end--;
        }
        StringBuilder camel = new StringBuilder(text.substring(0, start));
        for (String word : text.substring(start, end).split("_", -1)) {
            if (!word.isEmpty()) {
                int first = word.codePointAt(0);
                String rest = word.substring(Character.charCount(first));
                boolean upper = upperFirst || camel.length() > start;
                camel.appendCodePoint(upper ? Character.toUpperCase(first) : Character.toLowerCase(first));
                camel.append(word.equals(word.toUpperCase(Locale.ROOT)) ? rest.toLowerCase(Locale.ROOT) : rest);
            }
        }
        return camel.append(text, end, text.length()).toString();
    }

    private static String standardize(String text) {
        String plain = text.replace(".", "");
        if (!plain.contains(", ")) {
            return plain.replace(' ', ',');
        }
        String[] parts = plain.split(", ", -1);
        parts[1] = parts[1].replace(" ", "");
        return String.join(",", parts);
    }

    private static TransformFunction.Tuple surnameAndInitial(String text) {
        String[] words = text.strip().split("\\s+", 2);
        if (words.length == 1) {
            words = words[0].split("/", 3);
        }
        String initial = words.length == 1 || words[1].isEmpty() ? "" : Character.toString(words[1].codePointAt(0));
        return new TransformFunction.Tuple(Arrays.<@Nullable Object>asList(words[0], initial));
    }
}
