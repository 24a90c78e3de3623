package io.nifigraflo.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.BadValueException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a delimited table. Cells stay text. */
final class TableSource implements RecordSource {
    private static final String QUOTE_ADVICE = "; put the cell in quotes and double those within it, or, if quotes are"
            + " ordinary text in this file, set quote: \"\" in the connector's format";

    private final Dialect dialect;
    private final int linesAbove;
    private final Rows row;
    private final CsvReader<Rows> parser;
    private final Iterator<Rows> rows;
    private final Set<String> nullValues;
    private final boolean openEnded;
    private final List<String> header;
    private final FieldNames names;
    private final FieldNames namesWithSurplus;
    private final boolean mayBeUnmended;

    private TableSource(Reader text, TableStart start, ExpectedColumns expected) throws IOException {
        FileFormat format = start.dialect().format();
        dialect = start.dialect();
        linesAbove = start.linesAbove();
        row = new Rows(dialect);
        parser = dialect.parser(text, row);
        rows = parser.iterator();
        nullValues = Set.copyOf(format.nullValues());
        openEnded = Columns.isOpenEnded(format);
        header = format.header() && advance() ? row.from(0) : List.of();
        List<String> columns = format.columns().isEmpty() ? header : Columns.declared(format);
        try {
            names = columns.isEmpty() ? FieldNames.NONE : Columns.names(columns, expected);
        } catch (BadValueException e) {
            throw new IOException(format.columns().isEmpty() ? here() + e.getMessage() : e.getMessage(), e);
        }
        namesWithSurplus = new FieldNames(Stream.concat(names.asList().stream(), Stream.of(Faults.SURPLUS))
                .distinct()
                .toList());
        mayBeUnmended = names.indexOf(Faults.SURPLUS) >= 0 || names.indexOf(Faults.UNREADABLE) >= 0;
    }

    static RecordSource open(TextReader text, FileFormat format, char usualDelimiter, ExpectedColumns expected)
            throws IOException {
        if (!format.header() && format.columns().isEmpty()) {
            throw new IOException("a file without a header needs columns in the connector's format");
        }
        TableStart start = TableStart.find(text, format, usualDelimiter, expected);
        text.discard(start.offset());
        return new TableSource(text, start, expected);
    }

    @Override
    public @Nullable SourceRecord next() throws IOException {
        if (!advance()) {
            return null;
        }
        int width = names.size();
        if (!openEnded && !row.isBlankFrom(width)) {
            return withSurplus();
        }
        @Nullable Object[] values = row.first(width);
        if (!nullValues.isEmpty()) {
            for (int i = 0; i < width; i++) {
                if (values[i] instanceof String cell && nullValues.contains(cell)) {
                    values[i] = null;
                }
            }
        }
        Fields fields = new Fields(names, values);
        return new SourceRecord(fields, fault(fields));
    }

    private SourceRecord withSurplus() {
        @Nullable Object[] values = row.first(namesWithSurplus.size());
        values[namesWithSurplus.indexOf(Faults.SURPLUS)] = row.from(names.size());
        return new SourceRecord(
                new Fields(namesWithSurplus, values),
                here() + "the row has " + row.size() + " cells for " + names.size() + " columns; a cell with "
                        + Names.quoted(String.valueOf(dialect.delimiter())) + " in it must be in quotes");
    }

    private @Nullable String fault(Fields fields) throws IOException {
        if (row.multiline() >= 0 && holdsRows(row.multiline())) {
            return here() + "a quoted cell holds what look like further rows; close the quote that opens on this line";
        }
        if (header.size() > 1 && row.size() > 1 && row.get(1).equals(header.get(1)) && repeatsHeader()) {
            return here() + "the row repeats the header";
        }
        if (looksLikeTotals()) {
            String place = here();
            if (!hasNextRow()) {
                return place + "the last row looks like a row of totals; remove it, or if it is data, feed it in again";
            }
        }
        return mayBeUnmended ? Faults.unmended(fields) : null;
    }

    private boolean looksLikeTotals() {
        String first = row.get(0);
        return (first.equalsIgnoreCase("total")
                        || first.equalsIgnoreCase("totals")
                        || first.equalsIgnoreCase("grand total"))
                && !row.isBlankFrom(1)
                && row.from(1).stream().allMatch(cell -> cell.chars().noneMatch(Character::isLetter));
    }

    /** Joined files have it, perhaps after a byte order mark. */
    private boolean repeatsHeader() {
        return row.get(0).endsWith(header.getFirst()) && row.from(1).equals(header.subList(1, header.size()));
    }

    /**
     * A quote that is left open may be closed by a stray one further down, as in {@code 27"}, and that is valid CSV. It
     * shows in that each of the lines, split without regard to these quotes, is a row of the full width.
     */
    private boolean holdsRows(int position) {
        String cell = row.get(position);
        char delimiter = dialect.delimiter();
        if (cell.indexOf(delimiter) < 0 || (!dialect.padded() && isProse(cell, delimiter))) {
            return false;
        }
        String filler = String.valueOf(delimiter);
        return (filler.repeat(position) + cell + filler.repeat(row.size() - position - 1))
                .lines()
                .filter(line -> !line.isBlank())
                .allMatch(line -> line.chars().filter(c -> c == delimiter).count() == names.size() - 1);
    }

    private static boolean isProse(String cell, char delimiter) {
        return cell.contains(delimiter + " ") || cell.indexOf(delimiter) == cell.lastIndexOf(delimiter);
    }

    private boolean advance() throws IOException {
        return hasNextRow() && rows.next().size() > 0;
    }

    /** Reads ahead, and so overwrites the current row. */
    private boolean hasNextRow() throws IOException {
        try {
            return rows.hasNext();
        } catch (UncheckedIOException e) {
            throw new IOException(here() + Objects.requireNonNull(e.getCause()).getMessage(), e);
        } catch (CsvParseException e) {
            throw new IOException(here() + describe(e), e);
        }
    }

    /** FastCSV tells its failures apart only by their text. */
    private static String describe(CsvParseException e) {
        String message = String.valueOf(
                e.getCause() == null ? e.getMessage() : e.getCause().getMessage());
        if (message.startsWith("Unclosed")) {
            return "a quote is never closed" + QUOTE_ADVICE;
        }
        if (message.startsWith("Unexpected character")) {
            return "a quote is not closed, or text follows the closing quote" + QUOTE_ADVICE;
        }
        return message.startsWith("The maximum buffer")
                ? Faults.tooLarge(Limits.MAX_RECORD_CHARS) + ", or a quote is never closed"
                : message;
    }

    private String here() {
        return "line " + (linesAbove + row.line()) + ": ";
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
