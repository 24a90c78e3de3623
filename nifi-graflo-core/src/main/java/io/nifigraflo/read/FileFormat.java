package io.nifigraflo.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file connector's {@code format}: how the built-in reader reads a file.
 *
 * @param type null to go by MIME type or file name
 * @param delimiter null to find it by the columns that the resource needs
 * @param header whether the file has a header row; with {@code columns}, that row is skipped
 * @param columns names by position; empty to take them from the header
 * @param quote null if quotes are ordinary text
 * @param escape the character that makes the next one ordinary text, if any
 * @param comment lines that start with it are skipped
 * @param nullValues cell texts that mean no value
 * @param decimalSeparator null if the file does not say, which makes a number such as 1,234 ambiguous
 */
public record FileFormat(
        @Nullable Type type,
        @Nullable Character delimiter,
        boolean header,
        List<String> columns,
        @Nullable Character quote,
        @Nullable Character escape,
        @Nullable Character comment,
        List<String> nullValues,
        @Nullable Character decimalSeparator) {

    public static final FileFormat DEFAULT =
            new FileFormat(null, null, true, List.of(), '"', null, null, List.of(), null);

    public enum Type {
        CSV,
        TSV,
        JSON,
        JSONL
    }
}
