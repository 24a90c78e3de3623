package io.nifigraflo.function;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.NameTable;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GraFlo's functions that make keys alike. Each gives no value in place of empty text. */
final class KeyFunctions {
    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final int DOTLESS_I = 0x131;
    private static final int NEXT_LINE = 0x85;

    static final List<Definition> ALL = List.of(
            Definition.of(
                    "normalized_key",
                    parameters -> Inputs.onText(normalizer(parameters)),
                    "strip_prefix",
                    "casefold",
                    "strip_chars"),
            new Definition(
                    "gated_normalized_key",
                    new Arity(2, 2),
                    List.of("prefix", "strip_prefix", "casefold", "strip_chars"),
                    KeyFunctions::gated),
            Definition.of("affix_gated_key", KeyFunctions::affixGated, "prefix", "suffix", "casefold", "strip_chars"),
            Definition.of("tagged_key", KeyFunctions::tagged, "tag", "sep"),
            Definition.of("coalesce_fields", KeyFunctions::coalesce, "fields"),
            Definition.ofText("normalize_label", KeyFunctions::label));

    private KeyFunctions() {}

    private static Function<String, @Nullable Object> normalizer(Parameters parameters) {
        String prefix = parameters.text("strip_prefix", "");
        UnaryOperator<String> trim = trimmer(parameters);
        UnaryOperator<String> fold = folder(parameters);
        return value -> {
            String text = trim.apply(value);
            return orNull(fold.apply(text.startsWith(prefix) ? text.substring(prefix.length()) : text));
        };
    }

    private static TransformFunction gated(Parameters parameters) {
        String prefix = parameters.text("prefix", "");
        Function<String, @Nullable Object> normalizer = normalizer(parameters);
        return new TransformFunction() {
            @Override
            public @Nullable Object apply(List<@Nullable Object> arguments) {
                Inputs.expect(2, arguments);
                return Inputs.text(arguments.get(0)).startsWith(prefix)
                        ? normalizer.apply(Inputs.text(arguments.get(1)))
                        : null;
            }

            @Override
            public boolean takesEmptyText() {
                return true;
            }
        };
    }

    private static TransformFunction affixGated(Parameters parameters) {
        String prefix = parameters.text("prefix", "");
        String suffix = parameters.text("suffix", "");
        UnaryOperator<String> trim = trimmer(parameters);
        UnaryOperator<String> fold = folder(parameters);
        return Inputs.onText(value -> {
            String text = trim.apply(value);
            int end = text.length() - suffix.length();
            return end >= prefix.length() && text.startsWith(prefix) && text.endsWith(suffix)
                    ? orNull(fold.apply(text.substring(prefix.length(), end)))
                    : null;
        });
    }

    private static TransformFunction tagged(Parameters parameters) {
        String tag =
                parameters.given().names().indexOf("tag") < 0 ? parameters.text("tag") : parameters.text("tag", "");
        String start = tag.isEmpty() ? "" : tag + parameters.text("sep", ":");
        return Inputs.onText(value -> {
            String text = trim(value, KeyFunctions::isSpace);
            return text.isEmpty() ? null : start + text;
        });
    }

    private static TransformFunction coalesce(Parameters parameters) {
        parameters.required("fields");
        List<String> fields = parameters.texts("fields");
        return Inputs.onValue(record -> {
            Fields object = Inputs.object(record);
            for (String field : fields) {
                Object value = object.names().indexOf(field) >= 0
                        ? object.get(field)
                        : new NameTable<>(object.toMap()).find(field);
                if (value != null
                        && !(value instanceof String text && text.chars().allMatch(KeyFunctions::isSpace))) {
                    return value;
                }
            }
            return null;
        });
    }

    private static @Nullable String label(String text) {
        return orNull(NOT_A_WORD
                .matcher(fold(Normalizer.normalize(text, Normalizer.Form.NFKC)))
                .replaceAll(" ")
                .strip());
    }

    private static UnaryOperator<String> trimmer(Parameters parameters) {
        if (parameters.optional("strip_chars") == null) {
            return text -> trim(text, KeyFunctions::isSpace);
        }
        String characters = parameters.text("strip_chars");
        return text -> trim(text, character -> characters.indexOf(character) >= 0);
    }

    private static UnaryOperator<String> folder(Parameters parameters) {
        return parameters.optional("casefold") == null || parameters.flag("casefold")
                ? KeyFunctions::fold
                : UnaryOperator.identity();
    }

    private static String trim(String text, IntPredicate unwanted) {
        int start = 0;
        int end = text.length();
        while (start < end && unwanted.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (start < end && unwanted.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static boolean isSpace(int character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == NEXT_LINE;
    }

    /** Unicode's full case folding. It is the lower case of a letter's upper case, but for the dotless i and Cherokee. */
    private static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            String upper =
                    Character.toString(character).toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
            if (character == DOTLESS_I) {
                folded.appendCodePoint(character);
            } else if (Character.UnicodeScript.of(character) == Character.UnicodeScript.CHEROKEE) {
                folded.append(upper);
            } else {
                upper.codePoints().map(Character::toLowerCase).forEach(folded::appendCodePoint);
            }
        });
        return folded.toString();
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
