package io.nifigraflo.cli.draft.source;

import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.Partition;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.read.open.RecordSources;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where records are: a file, or one list or sheet of it.
 *
 * @param name what the records are called
 * @param fewestNames how many names a line must have to be the header
 * @param notes what was guessed about the format
 */
public record Origin(Path file, Charset encoding, String name, FileFormat format, int fewestNames, List<String> notes) {

    Origin(Path file, Charset encoding, String name, @Nullable String records, @Nullable String sheet) {
        this(
                file,
                encoding,
                name,
                new FileFormat(null, null, true, List.of(), '"', null, null, List.of(), null, records, sheet),
                2,
                records == null
                        ? List.of()
                        : List.of("Each item of the list " + records
                                + " is a record. What stands outside it is not read."));
    }

    Origin withFewestNames(int names) {
        return new Origin(file, encoding, name, format, names, notes);
    }

    Origin withColumns(boolean header, List<String> columns, String note) {
        return with(header, columns, format.nullValues(), List.of(note));
    }

    /** For a file of which nothing else has been guessed yet. */
    Origin withDialect(@Nullable Character delimiter, @Nullable Character comment) {
        FileFormat other = new FileFormat(null, delimiter, true, List.of(), '"', null, comment, List.of(), null);
        return new Origin(file, encoding, name, other, fewestNames, notes);
    }

    public Origin withNullValues(List<String> values, List<String> reasons) {
        return with(format.header(), format.columns(), values, reasons);
    }

    private Origin with(boolean header, List<String> columns, List<String> nulls, List<String> more) {
        FileFormat other = new FileFormat(
                null,
                format.delimiter(),
                header,
                columns,
                '"',
                null,
                format.comment(),
                nulls,
                null,
                format.records(),
                format.sheet());
        List<String> all = Stream.concat(notes.stream(), more.stream()).toList();
        return new Origin(file, encoding, name, other, fewestNames, all);
    }

    /** Reads at most so many records, and returns the header as it is written, if there is one. */
    public List<String> read(long records, Consumer<SourceRecord> action) {
        Headers.AnyNames expected = new Headers.AnyNames(fewestNames);
        try (InputStream in = Files.newInputStream(file);
                RecordSource source = Partition.of(file.toString(), new Headers.AnyNames(1))
                        .addedTo(RecordSources.open(in, format, encoding, null, filename(), expected))) {
            List<String> header = expected.header();
            for (long read = 0; read < records; read++) {
                SourceRecord next = source.next();
                if (next == null) {
                    break;
                }
                action.accept(next);
            }
            return header;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The start of the file's text. */
    String top(int characters) throws IOException {
        try (Reader in = RecordSources.text(Files.newInputStream(file), encoding)) {
            StringBuilder text = new StringBuilder();
            for (int c = in.read(); c >= 0 && text.length() < characters; c = in.read()) {
                text.append((char) c);
            }
            return text.toString();
        }
    }

    FileFormat.Type type() {
        return RecordSources.typeOf(format, null, filename());
    }

    public boolean isDelimited() {
        return type() == FileFormat.Type.CSV || type() == FileFormat.Type.TSV;
    }

    public boolean lacksHeader() {
        return notes.contains(Headers.NO_HEADER);
    }

    public boolean hasCells() {
        return isDelimited() || type() == FileFormat.Type.XLSX;
    }

    public String filename() {
        return String.valueOf(file.getFileName());
    }

    public String folder() {
        return Objects.toString(file.getParent(), ".");
    }
}
