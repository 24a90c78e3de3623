package io.nifigraflo.cli.convert;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nifigraflo.cli.CommandException;
import io.nifigraflo.read.FileFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a load's rows come from.
 *
 * @param inputs empty if NiFi must supply the rows
 */
record Source(List<Input> inputs, FileFormat format) {

    /**
     * One path or glob of the configuration.
     *
     * @param regex matches the files' names
     * @param files those that exist now
     * @param bound false if it is left out of the bindings
     */
    record Input(Path folder, String regex, List<Path> files, boolean bound) {}

    /** A file's header or first row. */
    record FirstRow(Path file, List<String> cells) {}

    static FileFormat csv(
            char delimiter,
            boolean header,
            @Nullable Character quote,
            @Nullable Character escape,
            @Nullable Character comment,
            List<String> nullValues) {
        return new FileFormat(
                FileFormat.Type.CSV, delimiter, header, List.of(), quote, escape, comment, nullValues, '.');
    }

    /** The first row of each file that exists and has one. */
    List<FirstRow> firstRows() {
        return inputs.stream()
                .flatMap(input -> input.files().stream())
                .flatMap(file -> firstRow(file).stream())
                .toList();
    }

    private Optional<FirstRow> firstRow(Path file) {
        try (CsvReader<CsvRecord> rows = CsvReader.builder()
                .fieldSeparator(Objects.requireNonNull(format.delimiter()))
                .quoteCharacter(Objects.requireNonNullElse(format.quote(), '\0'))
                .commentCharacter(Objects.requireNonNullElse(format.comment(), '\1'))
                .commentStrategy(CommentStrategy.SKIP)
                .detectBomHeader(true)
                .ofCsvRecord(file)) {
            return rows.stream().findFirst().map(row -> new FirstRow(file, row.getFields()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (CsvParseException | IllegalArgumentException e) {
            throw new CommandException(file + " cannot be read as CSV with these settings: " + e.getMessage(), e);
        }
    }
}
