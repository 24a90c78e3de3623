package io.nifigraflo.read.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.read.Columns;
import io.nifigraflo.read.Ending;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.Faults;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.read.TextFile;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a delimited table. Cells stay text. */
public final class TableSource implements RecordSource {
    private static final String QUOTE_ADVICE = "; put the cell in quotes and double those within it, or, if quotes are"
            + " ordinary text in this file, set quote: \"\" in the connector's format";

    private final TextFile text;
    private final Dialect dialect;
    private final int linesAbove;
    private final int titles;
    private final Rows row;
    private final CsvReader<Rows> parser;
    private final Iterator<Rows> rows;
    private final boolean openEnded;
    private final List<String> header;
    private final FieldNames names;
    private final FieldNames namesWithSurplus;
    private final boolean mayBeUnmended;
    private final int usualWidth;
    private final @Nullable UndeclaredDump dump;
    private final SecondTable second;
    private int fewestCells = Integer.MAX_VALUE;
    private boolean rowIsShort;

    private TableSource(TextFile text, TableStart start, ExpectedColumns expected) throws IOException {
        FileFormat format = start.dialect().format();
        this.text = text;
        dialect = start.dialect();
        titles = start.titles();
        linesAbove = start.linesAbove();
        row = new Rows(dialect, text::hadBackslash);
        parser = dialect.parser(text, row);
        rows = parser.iterator();
        openEnded = Columns.isOpenEnded(format);
        header = format.header() && advance() ? row.from(0) : Columns.declared(format);
        List<String> columns = format.columns().isEmpty() ? header : Columns.declared(format, header);
        try {
            names = columns.isEmpty() ? FieldNames.NONE : Columns.names(columns, expected);
        } catch (BadValueException e) {
            throw new IOException(format.columns().isEmpty() ? here() + e.getMessage() : e.getMessage(), e);
        }
        namesWithSurplus = new FieldNames(Stream.concat(names.asList().stream(), Stream.of(Faults.SURPLUS))
                .distinct()
                .toList());
        mayBeUnmended = names.indexOf(Faults.SURPLUS) >= 0 || names.indexOf(Faults.UNREADABLE) >= 0;
        usualWidth = start.usualWidth(names.size());
        second = new SecondTable(format.columns().isEmpty() ? header : List.of(), row.line(), titles, expected);
        dump = dialect.mayBeUndeclaredDump() ? new UndeclaredDump(names, expected) : null;
    }

    public static RecordSource open(TextFile text, FileFormat format, char usualDelimiter, ExpectedColumns expected)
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
        // Some programs leave out the empty cells at the end of each row.
        rowIsShort = row.size() < Math.min(fewestCells, names.size());
        fewestCells = Math.min(fewestCells, row.size());
        String doubt = dump != null && row.hasBackslash() ? dump.doubt(row) : null;
        doubt = doubt == null ? second.startingAt(row.cells(), row.line()) : doubt;
        if (doubt != null) {
            throw new IOException(here() + doubt);
        }
        // An unquoted delimiter shifts the cells, also where only an empty one is pushed out.
        if (!openEnded && (row.size() > usualWidth || !row.isBlankFrom(names.size()))) {
            return withSurplus();
        }
        Fields fields = new Fields(names, row.first(names.size()));
        return new SourceRecord(fields, fault(fields));
    }

    @Override
    public int skippedLines() {
        return titles;
    }

    @Override
    public boolean hasSemicolons() {
        return dialect.delimiter() == ';';
    }

    @Override
    public Ending ending() {
        return Ending.ofLines(text.endsWithLineBreak(), rowIsShort);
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
        StrayRow stray = StrayRow.of(row.cells(), header);
        if (stray != null) {
            String place = here();
            rowIsShort = false;
            if (stray != StrayRow.TOTALS || !hasNextRow()) {
                return place + stray.reason();
            }
        }
        return mayBeUnmended ? Faults.unmended(fields) : null;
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
        long start = text.position();
        try {
            return rows.hasNext();
        } catch (UncheckedIOException e) {
            throw new IOException(here() + Objects.requireNonNull(e.getCause()).getMessage(), e);
        } catch (CsvParseException e) {
            throw new IOException(here() + describe(e, text.position() - start), e);
        }
    }

    /** FastCSV has one type for all its failures, which are a misplaced quote and a full buffer. */
    private static String describe(CsvParseException e, long charsRead) {
        if (e.getCause() instanceof BadValueException limit) {
            return String.valueOf(limit.getMessage());
        }
        return charsRead > Limits.MAX_RECORD_CHARS
                ? Faults.tooLarge(Limits.MAX_RECORD_CHARS) + ", or a quote is never closed"
                : "a quote is never closed, or text follows the closing quote" + QUOTE_ADVICE;
    }

    private String here() {
        return "line " + (linesAbove + row.line()) + ": ";
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
