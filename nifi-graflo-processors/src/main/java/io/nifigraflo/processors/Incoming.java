package io.nifigraflo.processors;

import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.RecordSources;
import io.nifigraflo.record.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile that is about to be read.
 *
 * @param filename its name, or that of the file which its fault records first came in
 * @param fedBack whether it holds records that one of these processors turned away
 */
record Incoming(FlowFile flowFile, String filename, boolean fedBack) {
    private static final Pattern FAULT_FILE = Pattern.compile("(?s)(.*)\\.(unmatched|rejected|refused)\\.jsonl");

    private static final Pattern VAGUE_MIME_TYPE = Pattern.compile("text/plain|application/(octet-stream|gzip)");

    static Incoming of(FlowFile flowFile) {
        String filename = Objects.requireNonNullElse(flowFile.getAttribute(Attributes.FILENAME), "");
        Matcher faultFile = FAULT_FILE.matcher(filename);
        return faultFile.matches()
                ? new Incoming(flowFile, faultFile.group(1), true)
                : new Incoming(flowFile, filename, flowFile.getAttribute(Attributes.FORMAT) != null);
    }

    /** Opens source records. Fault records are JSON Lines, whatever the connector or the reader expects. */
    RecordSource records(
            InputStream in,
            @Nullable RecordReaderFactory reader,
            FileFormat format,
            Charset encoding,
            ExpectedColumns columns,
            ComponentLog log)
            throws IOException {
        if (usesBuiltInReader(reader)) {
            return fedBack
                    ? RecordSources.open(
                            in, FileFormat.DEFAULT, StandardCharsets.UTF_8, presentMimeType(), null, columns)
                    : RecordSources.open(in, format, encoding, mimeType(), filename, columns);
        }
        if (!format.columns().isEmpty()) {
            throw new IOException("the manifest names columns by position, which a Record Reader cannot do: unset it");
        }
        return ReaderSource.open(
                Objects.requireNonNull(reader), flowFile, in, isTable() ? columns : ExpectedColumns.ANY, log);
    }

    RecordSource graphRecords(InputStream in, @Nullable RecordReaderFactory reader, ComponentLog log)
            throws IOException {
        if (!usesBuiltInReader(reader)) {
            return ReaderSource.open(Objects.requireNonNull(reader), flowFile, in, ExpectedColumns.ANY, log);
        }
        String mimeType = presentMimeType();
        if (flowFile.getAttribute(Attributes.KIND) != null && !fedBack && !mimeType.contains("json")) {
            // Even CSV is not ours to read then: only the writer's counterpart knows its quotes and escapes.
            throw new IOException("its records are " + mimeType + ": set a Record Reader for that format");
        }
        if (isTable()) {
            return RecordSources.open(
                    in, FileFormat.DEFAULT, StandardCharsets.UTF_8, mimeType(), filename, ExpectedColumns.ANY);
        }
        return RecordSources.openGraphRecords(in);
    }

    /** Only in a table does each record have every field, so that one which lacks a field speaks for all. */
    private boolean isTable() {
        boolean named = mimeType() == null && !fedBack && filename.matches("(?si).*\\.[ct]sv(\\.gz)?");
        return named || presentMimeType().contains("csv") || presentMimeType().contains("tab-separated");
    }

    /** Someone may have converted fault records while mending them; then their MIME type says so. */
    private boolean usesBuiltInReader(@Nullable RecordReaderFactory reader) {
        return reader == null || (fedBack && presentMimeType().contains("json"));
    }

    private String presentMimeType() {
        String mimeType = mimeType();
        return mimeType == null || VAGUE_MIME_TYPE.matcher(mimeType).lookingAt() ? JsonLines.MIME_TYPE : mimeType;
    }

    private @Nullable String mimeType() {
        return flowFile.getAttribute(Attributes.MIME_TYPE);
    }
}
