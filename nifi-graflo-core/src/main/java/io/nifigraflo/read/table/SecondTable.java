package io.nifigraflo.read.table;

import io.nifigraflo.read.Columns;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.value.Converter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Notices where another export follows a table's rows, and could not be read as more of them: it has other columns, or
 * titles of its own.
 */
public final class SecondTable {
    private final List<String> header;
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** A bit for the length of each name, which spares most cells the search. */
    private final long lengths;

    private final ExpectedColumns expected;
    private final boolean hasTitles;
    private boolean afterTitle;
    private long lastLine;
    private long lastSpacing = Long.MAX_VALUE;

    /** The header is empty if the columns do not go by it. */
    public SecondTable(List<String> header, long headerLine, int titles, ExpectedColumns expected) {
        this.header = header;
        this.expected = expected;
        hasTitles = titles > 0;
        lastLine = headerLine;
        header.stream().map(Converter::trim).filter(name -> !name.isEmpty()).forEach(names::add);
        lengths = names.stream().mapToLong(name -> 1L << name.length()).reduce(0, (some, more) -> some | more);
    }

    /** Why the file cannot be read on from this row, if so. It must be shown each row. */
    @Nullable
    public String startingAt(List<String> row, long line) {
        // Some files have an empty line after each row.
        boolean standsApart = line - lastLine > lastSpacing;
        lastSpacing = line - lastLine;
        lastLine = line;
        boolean titled = afterTitle;
        afterTitle = hasTitles && (Body.isLabelled(row) || Body.filled(row) == 1);
        if (row.size() < 2 || !(isName(row.get(0)) || isName(row.get(1)))) {
            return null;
        }
        if (StrayRow.of(row, header) == StrayRow.HEADER) {
            return titled
                    ? "the header comes again below titles, which would be read as rows; remove them, or save each table as a file of its own"
                    : null;
        }
        List<String> cells =
                row.stream().map(cell -> cell.replace("\ufeff", "")).toList();
        long known = names.stream()
                .filter(name -> cells.stream().map(Converter::trim).anyMatch(name::equalsIgnoreCase))
                .count();
        int filled = Body.filled(cells);
        // A row of data may hold one column's name by chance.
        boolean isHeader = (known > 1 && known * 2 >= filled)
                || (standsApart && Body.isNames(cells, filled) && expected.recognised(cells) > 0);
        return isHeader && expected.missing(cells).isEmpty()
                ? "a second table starts here, with the columns " + Columns.shown(cells)
                        + "; save each as a file of its own or, if this row is data, name the columns with columns in the connector's format"
                : null;
    }

    private boolean isName(String cell) {
        return (lengths & 1L << cell.length()) != 0 && names.contains(cell);
    }
}
