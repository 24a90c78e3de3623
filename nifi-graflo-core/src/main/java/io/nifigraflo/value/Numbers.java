package io.nifigraflo.value;

import io.nifigraflo.graph.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them, without losing a digit. */
public final class Numbers {
    private static final int LONG_DIGITS = 18;
    private static final int DOUBLE_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final Pattern SPELLING =
            Pattern.compile("([-+\u2212]?)([\\d.,][\\d.,'\u2019 \u00a0\u202f\u2009]*)([eE][-+]?\\d{1,9})?");
    private static final Pattern DIGITS = Pattern.compile("\\d*");
    /** Groups of three, or of two and a last one of three as in India. */
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}(\\D)(?:\\d{3}\\1)*+\\d{3}|[1-9]\\d?,(?:\\d\\d,)++\\d{3}");

    private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    private Numbers() {}

    /** The value as a Long or, past 64 bits, a BigDecimal. */
    public static Number whole(Object value, @Nullable Character decimalSeparator) {
        Long plain = value instanceof String text ? plainLong(text) : value instanceof Long number ? number : null;
        if (plain != null) {
            return plain;
        }
        BigDecimal exact = exact(value, decimalSeparator, true);
        if (exact.stripTrailingZeros().scale() > 0) {
            throw Converter.bad(value, "is not a whole number");
        }
        return Values.number(exact.setScale(0, RoundingMode.UNNECESSARY));
    }

    /** The double that, printed with as many digits as the value has, gives that value. */
    public static Double fraction(Object value, @Nullable Character decimalSeparator) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return number;
        }
        if (value instanceof String text) {
            Double plain = plainDouble(text, decimalSeparator == null ? '.' : decimalSeparator);
            if (plain != null) {
                return plain;
            }
        }
        BigDecimal exact = exact(value, decimalSeparator).stripTrailingZeros();
        double nearest = exact.doubleValue();
        if (!Double.isFinite(nearest)) {
            throw Converter.bad(value, "is too large for a DOUBLE");
        }
        if (BigDecimal.valueOf(nearest).compareTo(exact) != 0 && !isPrintOf(nearest, exact)) {
            throw Converter.bad(
                    value, "has more digits than a DOUBLE holds; round it with round_str, or make it a STRING");
        }
        return nearest;
    }

    /** The number that the value is or spells. */
    public static BigDecimal exact(Object value, @Nullable Character decimalSeparator) {
        return exact(value, decimalSeparator, false);
    }

    private static BigDecimal exact(Object value, @Nullable Character decimalSeparator, boolean whole) {
        return switch (value) {
            case Double number when !Double.isFinite(number) -> throw notANumber(value);
            case Number number -> Values.decimal(number);
            case String text -> spelled(text, decimalSeparator, whole);
            default -> throw notANumber(value);
        };
    }

    /** Printers differ in how they round a tie. */
    private static boolean isPrintOf(double number, BigDecimal printed) {
        BigDecimal error = new BigDecimal(number).subtract(printed).abs();
        return number != 0 && error.add(error).compareTo(printed.ulp()) <= 0;
    }

    private static BigDecimal spelled(String text, @Nullable Character decimalSeparator, boolean whole) {
        String bare = Converter.trim(text);
        Matcher parts = SPELLING.matcher(bare);
        if (!parts.matches()) {
            throw notANumber(text);
        }
        if (bare.length() > Values.MAX_DIGITS + 1) {
            throw tooLong(text);
        }
        String digits = parts.group(2);
        int point = decimalSeparator == null ? pointOf(digits, whole, text) : digits.indexOf(decimalSeparator);
        String before = point < 0 ? digits : digits.substring(0, point);
        String after = point < 0 ? "" : digits.substring(point + 1);
        if (GROUPED.matcher(before).matches()) {
            before = before.replaceAll("\\D", "");
        }
        if ((before + after).isEmpty() || !DIGITS.matcher(before + after).matches()) {
            throw decimalSeparator == null
                    ? notANumber(text)
                    : Converter.bad(text, "is not a number with the decimal_separator \"" + decimalSeparator + "\"");
        }
        String sign = parts.group(1).replace('\u2212', '-');
        BigDecimal exact = new BigDecimal(sign + before + "." + after + Objects.toString(parts.group(3), ""));
        if (exact.precision() + Math.abs((long) exact.scale()) > Values.MAX_DIGITS) {
            throw tooLong(text);
        }
        return exact;
    }

    /** Where the decimal separator is when nobody has said which it is, or -1. */
    private static int pointOf(String digits, boolean whole, String text) {
        int last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
        if (last < 0 || digits.indexOf(digits.charAt(last)) < last) {
            return -1;
        }
        if (!THOUSANDS_OR_FRACTION.matcher(digits).matches()) {
            return last;
        }
        // 1,234 is the usual way to write a whole number, and 1.234 a fraction. The other two cases are unclear.
        if ((digits.charAt(last) == ',') != whole) {
            throw Converter.bad(
                    text,
                    "is ambiguous: the mark may separate thousands or decimals;"
                            + " set decimal_separator in the connector's format");
        }
        return whole ? -1 : last;
    }

    private static @Nullable Long plainLong(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() == start || text.length() - start > LONG_DIGITS) {
            return null;
        }
        long magnitude = 0;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < '0' || c > '9') {
                return null;
            }
            magnitude = magnitude * 10 + (c - '0');
        }
        return start == 0 ? magnitude : -magnitude;
    }

    /** Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly. */
    private static @Nullable Double plainDouble(String text, char decimalSeparator) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = -1;
        int digits = 0;
        long magnitude = 0;
        for (int i = start; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9' && digits < DOUBLE_DIGITS) {
                magnitude = magnitude * 10 + (c - '0');
                digits++;
            } else if (c == decimalSeparator && point < 0) {
                point = i;
            } else {
                return null;
            }
        }
        if (digits == 0) {
            return null;
        }
        return (start == 0 ? magnitude : -magnitude) / POWERS_OF_TEN[point < 0 ? 0 : text.length() - point - 1];
    }

    private static BadValueException notANumber(Object value) {
        return Converter.bad(value, "is not a number");
    }

    private static BadValueException tooLong(String text) {
        return Converter.bad(text, "has more than " + Values.MAX_DIGITS + " digits");
    }
}
