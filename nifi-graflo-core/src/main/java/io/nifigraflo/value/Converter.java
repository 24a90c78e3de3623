package io.nifigraflo.value;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.read.JsonValues;
import io.nifigraflo.read.Limits;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
    private final @Nullable Character decimalSeparator;
    private final UnaryOperator<String> dates;

    private Converter(ValueType type, @Nullable Character decimalSeparator) {
        this.type = type;
        this.decimalSeparator = decimalSeparator;
        this.dates = type.format() == null ? DateSpellings::read : DateFormats.reader(type.format());
    }

    public static Converter of(ValueType type, @Nullable Character decimalSeparator) {
        return new Converter(type, decimalSeparator);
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
    public @Nullable Object convert(Object value) {
        return type.list() ? list(value) : scalar(value);
    }

    private @Nullable Object scalar(Object value) {
        if (!Values.isScalar(value)) {
            throw bad(value, "cannot be stored as " + type.scalar());
        }
        if (type.scalar() != Scalar.STRING
                && value instanceof String text
                && trim(text).isEmpty()) {
            return null;
        }
        return switch (type.scalar()) {
            case STRING -> Values.text(value);
            case INT -> Numbers.whole(value, decimalSeparator);
            case UINT -> unsigned(value);
            case FLOAT, DOUBLE -> Numbers.fraction(value, decimalSeparator);
            case BOOL -> value instanceof Boolean ? value : bool(value);
            case DATETIME -> dates.apply(trim(Values.text(value)));
            case UUID -> uuid(value);
        };
    }

    private Number unsigned(Object value) {
        Number number = Numbers.whole(value, decimalSeparator);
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

    private @Nullable List<@Nullable Object> list(Object value) {
        if (value instanceof String text && trim(text).isEmpty()) {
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
                converted.add(item == null ? null : scalar(item));
            } catch (BadValueException e) {
                throw e.at("item " + (converted.size() + 1));
            }
        }
        return converted;
    }

    private List<?> items(String text) {
        String separator = type.separator();
        if (text.startsWith("[") && text.endsWith("]")) {
            try {
                if (JsonValues.parse(text) instanceof List<?> items) {
                    return items;
                }
            } catch (BadValueException e) {
                if (separator == null) {
                    throw e.at(Names.quoted(text) + " is not a JSON array");
                }
            }
        }
        if (separator != null) {
            return split(text, separator);
        }
        if (LIKE_A_LIST.matcher(text).find()) {
            throw bad(text, "may be one item or several; give the property a separator, or write a JSON array");
        }
        return List.of(text);
    }

    /** The items between the separators, trimmed, without the empty ones. */
    public static List<String> split(String text, String separator) {
        List<String> items = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            int found = text.indexOf(separator, start);
            int end = found < 0 ? text.length() : found;
            String item = trim(text.substring(start, end));
            if (!item.isEmpty() && items.add(item) && items.size() > Limits.MAX_RECORD_VALUES) {
                throw bad(text, "has more than " + Limits.MAX_RECORD_VALUES + " items");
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

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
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
