package io.nifigraflo.value;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Sha256;
import io.nifigraflo.graph.Values;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The id of a hash or funnel identity: SHA-256 over the fields as Python writes JSON, which is GraFlo's recipe. */
public final class IdentityDigest {
    private static final Comparator<String> BY_CODE_POINT =
            Comparator.comparing(name -> name.codePoints().toArray(), Arrays::compare);
    private static final String SHORT_ESCAPED = "\"\\\n\r\t\b\f";
    private static final String SHORT_ESCAPES = "\"\\nrtbf";
    private static final int MIN_PLAIN_EXPONENT = -4;
    private static final int MAX_PLAIN_EXPONENT = 15;

    private IdentityDigest() {}

    /** The digest in hex, over all names, those without a value too. */
    public static String of(Fields fields) {
        return Sha256.hex(json(fields).getBytes(StandardCharsets.US_ASCII));
    }

    static String json(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case String text -> quoted(text);
            case Double number -> shortest(number);
            case BigDecimal number -> Values.text(number);
            case List<?> items -> items.stream().map(IdentityDigest::json).collect(Collectors.joining(", ", "[", "]"));
            case Fields fields ->
                fields.names().asList().stream()
                        .sorted(BY_CODE_POINT)
                        .map(name -> quoted(name) + ": " + json(fields.get(name)))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder(text.length() + 2).append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = SHORT_ESCAPED.indexOf(c);
            if (escape >= 0) {
                json.append('\\').append(SHORT_ESCAPES.charAt(escape));
            } else if (c < ' ' || c > '~') {
                json.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }

    /** As in {@code 1.0}, {@code 1e-05} and {@code 1.5e+16}. */
    private static String shortest(double number) {
        BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
            return digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
    }
}
