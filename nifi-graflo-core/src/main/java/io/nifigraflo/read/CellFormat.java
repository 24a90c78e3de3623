package io.nifigraflo.read;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's number format says about its number.
 *
 * @param mask the format if it pads a code with zeros, as {@code 00000} and {@code 000-00-0000} do, and else empty
 */
record CellFormat(Kind kind, String mask) {
    /** Texts, escaped characters, spacing, colours, conditions and locales. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^]]*]|general|am/pm|a/p");

    private static final Pattern ZEROS = Pattern.compile("0[0 -]*0");

    enum Kind {
        NUMBER,
        DATE,
        TIME,
        DATE_AND_TIME,
        DURATION
    }

    static CellFormat of(@Nullable Integer id, @Nullable String code) {
        if (code == null) {
            return new CellFormat(id == null ? Kind.NUMBER : regional(id), "");
        }
        String mask = code.replace("\\", "").replace("\"", "");
        return new CellFormat(
                kind(DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("")),
                ZEROS.matcher(mask).matches() ? mask : "");
    }

    /** The built-in formats of East Asian and Thai spreadsheets, of which a file has only the number. */
    private static Kind regional(int id) {
        return switch (id) {
            case 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81 -> Kind.DATE;
            case 32, 33, 75, 76, 78, 80 -> Kind.TIME;
            case 77 -> Kind.DATE_AND_TIME;
            case 79 -> Kind.DURATION;
            default -> Kind.NUMBER;
        };
    }

    private static Kind kind(String code) {
        // Placeholders for digits, other than those of a second's fraction, make it a number whatever its unit.
        if (code.replaceAll("s]?[.,]0+", "s").matches(".*[0#?].*")) {
            return Kind.NUMBER;
        }
        if (code.contains("[")) {
            return Kind.DURATION;
        }
        boolean time = code.contains("h") || code.contains("s");
        if (code.contains("y") || code.contains("d") || code.contains("mmm")) {
            return time ? Kind.DATE_AND_TIME : Kind.DATE;
        }
        if (time) {
            return Kind.TIME;
        }
        return code.contains("m") ? Kind.DATE : Kind.NUMBER;
    }

    /** A code as the sheet shows it, such as 007. Any other number stays as it is. */
    Object padded(Object number) {
        if (mask.isEmpty() || !(number instanceof Long whole) || whole < 0) {
            return number;
        }
        String digits = whole.toString();
        int left = digits.length();
        char[] shown = mask.toCharArray();
        for (int i = shown.length - 1; i >= 0 && left > 0; i--) {
            shown[i] = shown[i] == '0' ? digits.charAt(--left) : shown[i];
        }
        return digits.substring(0, left) + new String(shown);
    }
}
