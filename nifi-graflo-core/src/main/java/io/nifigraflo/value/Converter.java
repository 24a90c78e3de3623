package io.nifigraflo.value;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives values their declared type. It is safe for concurrent use. */
public final class Converter {
    private static final Pattern UUID = Pattern.compile(
            "\\{?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})}?");
    private static final Pattern LIKE_A_LIST = Pattern.compile("^\\[|[,;|]");

    private final ValueType type;

    private final UnaryOperator<String> dates;

    private Converter(ValueType type, UnaryOperator<String> dates) {
        this.type = type;

        this.dates = dates;
    }

    public static Converter of(ValueType type) {
        String format = type.format();
        return new Converter(type, format == null ? DateSpellings::read : DateFormats.reader(format));
    }

    /**
     * The same, but sure to leave its own results as they are. Only a date is text that could be read anew: 2031-04-03
     * fits the format yyyy-dd-MM too.
     */
    public Converter keepingResults() {
        return type.format() == null
                ? this
                : new Converter(type, text -> DateSpellings.isStored(text) ? text : dates.apply(text));
    }

    /** Throws {@link BadValueException} unless this can be a DATETIME's {@code format}. */
    public static void checkFormat(String format) {
        DateFormats.reader(format);
    }

    /**
     * The value in this type. Text that is only white space is no value, except as a STRING.
     *
     * @throws BadValueException if it is not of this type, or could mean two things
     */
    public @Nullable Object convert(Object value, DecimalMark mark) {
        return type.list() ? list(value, mark) : scalar(value, mark);
    }

    /** The same for a value that is part of no file. */
    public @Nullable Object convert(Object value) {
        return convert(value, DecimalMark.NONE);
    }

    private @Nullable Object scalar(Object value, DecimalMark mark) {
        if (!Values.isScalar(value)) {
            throw bad(value, "cannot be stored as " + type.scalar());
        }
        if (type.scalar() != Scalar.STRING && value instanceof String text && isBlank(text)) {
            return null;
        }
        return switch (type.scalar()) {
            case STRING -> Values.text(value);
            case INT -> Numbers.whole(value, mark);
            case UINT -> unsigned(value, mark);
            case FLOAT, DOUBLE -> Numbers.fraction(value, mark);
            case BOOL -> value instanceof Boolean ? value : bool(value);
            case DATETIME -> dates.apply(trim(Values.text(value)));
            case UUID -> uuid(value);
        };
    }

    private Number unsigned(Object value, DecimalMark mark) {
        Number number = Numbers.whole(value, mark);
        if (number.doubleValue() < 0) {
            throw bad(value, "is negative, which a UINT cannot be");
        }
        return number;
    }

    private static Boolean bool(Object value) {
        return switch (trim(Values.text(value)).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1", "1.0" -> true;
            case "false", "f", "no", "n", "off", "0", "0.0" -> false;
            default -> throw bad(value, "is neither true nor false");
        };
    }

    private static String uuid(Object value) {
        Matcher groups = UUID.matcher(trim(Values.text(value)));
        if (!groups.matches()) {
            throw bad(value, "is not a UUID");
        }
        return groups.replaceFirst("$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT);
    }

    private @Nullable List<@Nullable Object> list(Object value, DecimalMark mark) {
        if (value instanceof String text && isBlank(text)) {
            return null;
        }
        List<?> items =
                switch (value) {
                    case List<?> given -> given;
                    case String text -> items(trim(text));
                    default -> List.of(value);
                };
        List<@Nullable Object> converted = new ArrayList<>(items.size());
        for (Object item : items) {
            try {
                converted.add(item == null ? null : scalar(item, mark));
            } catch (BadValueException e) {
                throw e.at("item " + (converted.size() + 1));
            }
        }
        return converted;
    }

    private List<?> items(String text) {
        String separator = type.separator();
        List<?> enclosed = ListText.enclosed(text, separator);
        if (enclosed != null) {
            return isNumeric() ? numbers(enclosed, text) : unlessAmbiguous(enclosed, text);
        }
        if (separator != null) {
            return split(text, separator);
        }
        if (LIKE_A_LIST.matcher(text).find()) {
            throw oneOrSeveral(text);
        }
        return List.of(text);
    }

    private boolean isNumeric() {
        return switch (type.scalar()) {
            case INT, UINT, FLOAT, DOUBLE -> true;
            case STRING, BOOL, DATETIME, UUID -> false;
        };
    }

    /** A program that separates numbers by commas writes decimal points, whatever the rest of the file does. */
    private List<?> numbers(List<?> items, String text) {
        String separator = type.separator();
        boolean byCommas = separator == null || separator.equals(",") || !text.contains(separator);
        List<@Nullable Object> numbers = new ArrayList<>(items.size());
        for (Object item : items) {
            if (byCommas && item instanceof String bare && !hasQuotes(text)) {
                if (bare.contains(" ")) {
                    throw oneOrSeveral(text);
                }
                numbers.add(Numbers.exact(bare, DecimalMark.POINT));
            } else {
                numbers.add(item);
            }
        }
        return numbers;
    }

    private List<?> unlessAmbiguous(List<?> items, String text) {
        if (type.separator() == null && !hasQuotes(text) && (text.contains(";") || text.contains("|"))) {
            throw oneOrSeveral(text);
        }
        return items;
    }

    private static boolean hasQuotes(String text) {
        return text.contains("\"") || text.contains("'");
    }

    private static BadValueException oneOrSeveral(String text) {
        return bad(text, "may be one item or several; give the property a separator, or write a JSON array");
    }

    /** The items between the separators, trimmed, without the empty ones. */
    public static List<String> split(String text, String separator) {
        List<String> items = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int found = text.indexOf(separator, start);
            int end = found < 0 ? text.length() : found;
            String item = trim(text.substring(start, end));
            if (!item.isEmpty()) {
                items.add(item);
                ListText.requireFew(items, text);
            }
            start = end + Math.max(1, separator.length());
        }
        return items;
    }

    /** The text without surrounding white space, no-break spaces included. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Whether the text is empty or only such white space. */
    public static boolean isBlank(String text) {
        return text.isEmpty() || (isSpace(text.charAt(0)) && trim(text).isEmpty());
    }

    private static boolean isSpace(char c) {
        return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
    }

    /** A fault that shows the value, followed by what is wrong with it. */
    public static BadValueException bad(@Nullable Object value, String complaint) {
        String shown =
                switch (value) {
                    case null -> "an empty value";
                    case List<?> unused -> "a list";
                    case Fields unused -> "an object";
                    default -> Names.quoted(value.toString());
                };
        return new BadValueException(shown + " " + complaint);
    }
}
