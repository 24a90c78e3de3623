package io.nifigraflo.read;

import io.nifigraflo.text.Names;
import io.nifigraflo.value.BadValueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens CSV, TSV, JSON and JSON Lines files, gzipped or not. Closing a source closes its stream. */
public final class RecordSources {
    private static final int JSON_PREVIEW = 256;
    /** An array of objects, or an object that is spread over lines. */
    private static final Pattern NOT_LINES = Pattern.compile("\\s*(?:\\[\\s*[{\\]]|\\{ *\\R)");

    private RecordSources() {}

    /**
     * Opens a file of the type that the format names, else its MIME type, else its name. Any other file is a table.
     *
     * @throws IOException if it cannot be read, or is a table that lacks a column which the resource needs
     */
    public static RecordSource open(
            InputStream in,
            FileFormat format,
            Charset encoding,
            @Nullable String mimeType,
            @Nullable String filename,
            ExpectedColumns expected)
            throws IOException {
        TextReader text = TextReader.open(in, encoding);
        return switch (format.type() != null ? format.type() : typeOf(mimeType, filename)) {
            case CSV -> TableSource.open(text, format, ',', expected);
            case TSV -> TableSource.open(text, format, '\t', expected);
            case JSON -> new JsonDocumentSource(text, JsonLimits.INPUT);
            case JSONL -> jsonLines(text, JsonLimits.INPUT);
        };
    }

    /** Opens graph records in JSON Lines or JSON, which may be somewhat larger than the records they came from. */
    public static RecordSource openGraphRecords(InputStream in) throws IOException {
        return jsonLines(TextReader.open(in, StandardCharsets.UTF_8), JsonLimits.GRAPH);
    }

    /** Checks the header of a table that some other reader reads, as {@link #open} would. */
    public static void checkHeader(List<String> header, ExpectedColumns expected) throws IOException {
        try {
            Columns.names(header, expected);
        } catch (BadValueException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The type of a file whose connector does not name one. */
    public static FileFormat.Type typeOf(@Nullable String mimeType, @Nullable String filename) {
        String name = Names.loose(Objects.toString(filename, ""));
        String unzipped = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
        FileFormat.Type byName =
                switch (unzipped.substring(Math.max(0, unzipped.lastIndexOf('.')))) {
                    case ".json", ".geojson" -> FileFormat.Type.JSON;
                    case ".jsonl", ".ndjson" -> FileFormat.Type.JSONL;
                    case ".tsv", ".tab" -> FileFormat.Type.TSV;
                    default -> FileFormat.Type.CSV;
                };
        return switch (Names.loose(Objects.toString(mimeType, "").split(";", 2)[0])) {
            case "text/csv", "application/csv" -> FileFormat.Type.CSV;
            case "text/tab-separated-values", "text/tsv" -> FileFormat.Type.TSV;
            case "application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonlines" ->
                FileFormat.Type.JSONL;
            // NiFi gives JSON Lines this type too.
            case "application/json", "text/json" -> byName == FileFormat.Type.JSONL ? byName : FileFormat.Type.JSON;
            default -> byName;
        };
    }

    private static RecordSource jsonLines(TextReader text, JsonLimits limits) throws IOException {
        return NOT_LINES.matcher(text.preview(JSON_PREVIEW)).lookingAt()
                ? new JsonDocumentSource(text, limits)
                : new JsonLinesSource(text, limits);
    }
}
