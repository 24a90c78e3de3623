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
 * @param decimalSeparator null to go by the file's numbers
 * @param records the path of the list that holds a JSON document's records, if they are not at its top
 * @param sheet a workbook's sheet; null to find it by the columns that the resource needs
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
        @Nullable Character decimalSeparator,
        @Nullable String records,
        @Nullable String sheet) {

    public static final FileFormat DEFAULT =
            new FileFormat(null, null, true, List.of(), '"', null, null, List.of(), null);

    /** The format of a delimited table. */
    public FileFormat(
            @Nullable Type type,
            @Nullable Character delimiter,
            boolean header,
            List<String> columns,
            @Nullable Character quote,
            @Nullable Character escape,
            @Nullable Character comment,
            List<String> nullValues,
            @Nullable Character decimalSeparator) {
        this(type, delimiter, header, columns, quote, escape, comment, nullValues, decimalSeparator, null, null);
    }

    public FileFormat withType(Type other) {
        return new FileFormat(
                other,
                delimiter,
                header,
                columns,
                quote,
                escape,
                comment,
                nullValues,
                decimalSeparator,
                records,
                sheet);
    }

    public enum Type {
        CSV,
        TSV,
        JSON,
        JSONL,
        XLSX,
        PARQUET
    }
}
