package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.CommandException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.RecordSources;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.value.Converter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file and what its columns hold. It is streamed whole, since a type may first occur in its last row. */
final class Sample {
    private static final int MAX_COLUMNS = 1000;
    private static final Pattern EXTENSIONS = Pattern.compile("(?<=.)(\\.[^.]*)?(\\.gz)?$", Pattern.CASE_INSENSITIVE);

    /** The header is the first line with several words on it, which passes over titles. */
    private static final ExpectedColumns ANY_NAMES = new ExpectedColumns() {
        @Override
        public int recognised(List<String> header) {
            long words = header.stream()
                    .filter(name -> name.chars().anyMatch(Character::isLetter))
                    .count();
            return words > 1 ? (int) words : 0;
        }

        @Override
        public List<String> missing(List<String> header) {
            return List.of();
        }
    };

    private final Path file;
    private final Charset encoding;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private long rows;
    private @Nullable String firstFault;

    private Sample(Path file, Charset encoding) {
        this.file = file;
        this.encoding = encoding;
    }

    static Sample of(Path file, Charset encoding) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CommandException(file + " is not a file");
        }
        Sample sample = new Sample(file, encoding);
        sample.forEachRow(sample::observe);
        return sample;
    }

    private void observe(Fields row) {
        rows++;
        for (String name : row.names().asList()) {
            Column column = columns.computeIfAbsent(name, unused -> new Column(name, columns.size()));
            Object value = valueOf(row, column);
            if (value != null) {
                column.observe(value);
            }
        }
        if (columns.size() > MAX_COLUMNS) {
            throw new CommandException(file + " has more than " + MAX_COLUMNS + " columns, too many for a draft");
        }
    }

    /** The row's value in a column; null if there is no such column, or only white space in it. */
    static @Nullable Object valueOf(Fields row, @Nullable Column column) {
        Object value = column == null ? null : row.get(column.name());
        return value instanceof String text && Converter.trim(text).isEmpty() ? null : value;
    }

    static @Nullable String textOf(Fields row, @Nullable Column column) {
        Object value = valueOf(row, column);
        return value != null && Values.isScalar(value) ? Values.text(value) : null;
    }

    void forEachRow(Consumer<Fields> action) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            try (RecordSource source =
                    RecordSources.open(in, FileFormat.DEFAULT, encoding, null, filename(), ANY_NAMES)) {
                for (SourceRecord record = source.next(); record != null; record = source.next()) {
                    if (record.fault() == null) {
                        action.accept(record.fields());
                    } else if (firstFault == null) {
                        firstFault = record.fault();
                    }
                }
            } catch (IOException e) {
                throw new CommandException(file + ": " + e.getMessage(), e);
            }
        }
    }

    String filename() {
        return String.valueOf(file.getFileName());
    }

    /** The file's name without its extensions. */
    String stem() {
        String stem = Converter.trim(EXTENSIONS.matcher(filename()).replaceFirst(""));
        return stem.isEmpty() ? "records" : stem;
    }

    String folder() {
        return Objects.toString(file.getParent(), ".");
    }

    Charset encoding() {
        return encoding;
    }

    List<Column> columns() {
        return List.copyOf(columns.values());
    }

    long rows() {
        return rows;
    }

    @Nullable
    String firstFault() {
        return firstFault;
    }
}
