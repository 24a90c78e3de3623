package io.nifigraflo.processors;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a Record Writer's format, and the stock reader of that format, leave unharmed. */
enum WriterFormat {
    JSON("(?s).*"),
    CSV("[^\\s\"\\\\]([^\\r\\n\"\\\\]*[^\\s\"\\\\])?"),
    XML("[A-Za-z_][\\w.]*"),
    /** Avro, and any other format with a schema of its own. */
    TYPED("[A-Za-z_]\\w*");

    /** Text that a reader would take for a number or a boolean, or would trim, unquote or unescape. */
    private static final Pattern FRAGILE_TEXT =
            Pattern.compile("(?is)[-+.\\d][-+.\\de]*|true|false|[\\s\"].*|.*[\\s\"]|.*[\\\\\\p{Cntrl}].*");

    private final Pattern names;

    WriterFormat(String names) {
        this.names = Pattern.compile(names);
    }

    static WriterFormat of(String mimeType) {
        return Stream.of(JSON, CSV, XML)
                .filter(format -> mimeType.toUpperCase(Locale.ROOT).contains(format.name()))
                .findFirst()
                .orElse(TYPED);
    }

    /** Whether it has only text, so that a reader must guess at the kinds of values. */
    boolean isTabular() {
        return this == CSV || this == XML;
    }

    boolean keepsName(String name) {
        return names.matcher(name).matches();
    }

    boolean keepsValue(Object scalar) {
        return !isTabular()
                || switch (scalar) {
                    case String text -> !FRAGILE_TEXT.matcher(text).matches();
                    // The readers guess that a fraction is a float.
                    case Double fraction -> fraction.equals(Double.valueOf(Float.toString(fraction.floatValue())));
                    default -> true;
                };
    }
}
