package io.nifigraflo.processors;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a Record Writer's format can hold.
 *
 * @param names the column names that it allows
 * @param isFlat whether it is a table, without nested records and lists
 * @param hasTypes whether it writes each value's type, so that no reader has to guess
 */
record WriterFormat(Pattern names, boolean isFlat, boolean hasTypes) {
    private static final Pattern ANY = Pattern.compile("(?s).*");
    private static final Pattern UNQUOTED = Pattern.compile("[^\\s\"\\\\]([^\\r\\n\"\\\\]*[^\\s\"\\\\])?");
    private static final Pattern TAG = Pattern.compile("[A-Za-z_][\\w.]*");
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    static WriterFormat of(String mimeType) {
        String type = mimeType.toLowerCase(Locale.ROOT);
        if (type.contains("json")) {
            return new WriterFormat(ANY, false, true);
        }
        if (type.contains("csv") || type.contains("xml")) {
            return new WriterFormat(type.contains("csv") ? UNQUOTED : TAG, true, false);
        }
        return new WriterFormat(IDENTIFIER, false, type.contains("avro") || type.contains("parquet"));
    }
}
