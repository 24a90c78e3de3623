package io.nifigraflo.value;

import io.nifigraflo.fault.BadValueException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spots the long numbers of which a spreadsheet has saved only the first digits, as in 4.10235E+15. */
public final class RoundedNumbers {
    /** A spreadsheet writes up to eleven digits in full. */
    private static final int LEAST_EXPONENT = 11;

    /** At the end of the text, since a transform may have put a prefix before it. */
    private static final Pattern SCIENTIFIC =
            Pattern.compile("(?<![\\p{Alnum}.,])[1-9](?:[.,](\\d{1,20})[eE]\\+?|[eE]\\+)(\\d\\d)$");

    private static final int SHORTEST = "1E+11".length();

    private RoundedNumbers() {}

    /** Refuses such text as an id: several long ids give the same one. */
    public static void refuseAsId(@Nullable Object value) {
        if (value instanceof String text && isRounded(text)) {
            throw rounded(text, "");
        }
    }

    /** Programs write an exact whole number as 1e+12 too, so only a spreadsheet's capital E counts here. */
    static void refuseAsWhole(String text) {
        if (text.contains("E+") && isRounded(Converter.trim(text))) {
            throw rounded(text, ", or declare it a DOUBLE if it is a rough amount");
        }
    }

    private static boolean isRounded(String text) {
        if (text.length() < SHORTEST) {
            return false;
        }
        char beforeExponent = text.charAt(text.length() - 3);
        if (beforeExponent != '+' && beforeExponent != 'E' && beforeExponent != 'e') {
            return false;
        }
        Matcher parts = SCIENTIFIC.matcher(text);
        if (!parts.find()) {
            return false;
        }
        int exponent = Integer.parseInt(parts.group(2));
        return exponent >= LEAST_EXPONENT
                && (parts.group(1) == null || parts.group(1).length() < exponent);
    }

    private static BadValueException rounded(String text, String alternative) {
        return Converter.bad(
                text,
                "is a long number that has lost its last digits, as in a spreadsheet;"
                        + " export the column again as text" + alternative);
    }
}
