package io.nifigraflo.value;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.json.JsonValues;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list that JSON, PostgreSQL or Python wrote into one cell: {@code ["a"]}, <code>{a,b}</code>, {@code ['a']}. */
public final class ListText {
    private static final Pattern ENCLOSED = Pattern.compile("(?s)\\[.*]|\\{.*}|\\(['\"].*['\"],?\\)");
    private static final Pattern QUOTED =
            Pattern.compile("(?s)(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)')");
    private static final Pattern ESCAPE =
            Pattern.compile("(?s)\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5})|(.))");
    private static final Pattern OPENS_A_QUOTE = Pattern.compile("\\s*+['\"]");
    private static final Pattern BRACKET = Pattern.compile("[\\[\\]{}]");
    /** What follows the first bracket of a nested list. */
    private static final Pattern NESTED = Pattern.compile("(?s)\\s*+[\\[{][^,]*+,.*");

    private ListText() {}

    /**
     * The items of text in brackets or braces; null for other text, such as {@code [a]|[b]}.
     *
     * @param separator takes the comma's place between the items if it occurs there
     * @throws BadValueException if it is such a list, but a broken or nested one
     */
    public static @Nullable List<?> enclosed(String text, @Nullable String separator) {
        if (text.isEmpty()
                || "[{(".indexOf(text.charAt(0)) < 0
                || !ENCLOSED.matcher(text).matches()) {
            return null;
        }
        List<?> json = text.startsWith("[") ? json(text) : null;
        if (json != null) {
            return json;
        }
        String inner = text.substring(1, text.length() - 1);
        String noValue = text.startsWith("{") ? "NULL" : "None";
        List<@Nullable String> items = items(inner, between(inner, separator), noValue);
        if (items == null
                && (OPENS_A_QUOTE.matcher(inner).lookingAt()
                        || NESTED.matcher(inner).matches())) {
            throw Converter.bad(text, "is not a flat list with its quotes in pairs; write a JSON array");
        }
        return items;
    }

    private static String between(String inner, @Nullable String separator) {
        if (separator == null || separator.equals(",")) {
            return ",";
        }
        String unquoted = QUOTED.matcher(inner).replaceAll("");
        return unquoted.contains(separator) && !(separator.isBlank() && unquoted.contains(",")) ? separator : ",";
    }

    private static @Nullable List<?> json(String text) {
        try {
            return JsonValues.parse(text) instanceof List<?> items ? items : null;
        } catch (BadValueException e) {
            return null;
        }
    }

    private static @Nullable List<@Nullable String> items(String inner, String separator, String noValue) {
        List<@Nullable String> items = new ArrayList<>();
        Matcher quoted = QUOTED.matcher(inner);
        for (int start = 0, end = 0; start < inner.length(); start = end + separator.length()) {
            boolean isQuoted =
                    quoted.region(afterSpaces(inner, start), inner.length()).lookingAt();
            int next = inner.indexOf(separator, isQuoted ? quoted.end() : start);
            end = next < 0 ? inner.length() : next;
            if (isQuoted) {
                if (afterSpaces(inner, quoted.end()) < end) {
                    return null;
                }
                items.add(unescaped(quoted.group(quoted.group(1) == null ? 2 : 1)));
            } else {
                String item = Converter.trim(inner.substring(start, end));
                if (item.startsWith("\"") || BRACKET.matcher(item).find()) {
                    return null;
                }
                if (!item.isEmpty()) {
                    items.add(item.equals(noValue) ? null : item);
                }
            }
            requireFew(items, inner);
        }
        return items;
    }

    private static int afterSpaces(String text, int start) {
        int position = start;
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return position;
    }

    private static String unescaped(String item) {
        return JsonValues.wellFormed(ESCAPE.matcher(item).replaceAll(escape -> {
            String plain = escape.group(4) == null
                    ? Character.toString(HexFormat.fromHexDigits(escape.group().substring(2)))
                    : switch (escape.group(4)) {
                        case "n" -> "\n";
                        case "r" -> "\r";
                        case "t" -> "\t";
                        default -> escape.group(4);
                    };
            return Matcher.quoteReplacement(plain);
        }));
    }

    static void requireFew(List<?> items, String text) {
        if (items.size() > Limits.MAX_RECORD_VALUES) {
            throw Converter.bad(text, "has more than " + Limits.MAX_RECORD_VALUES + " items");
        }
    }
}
