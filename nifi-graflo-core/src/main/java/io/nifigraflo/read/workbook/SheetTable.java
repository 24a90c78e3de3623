package io.nifigraflo.read.workbook;

import io.nifigraflo.fault.Limits;
import io.nifigraflo.read.Columns;
import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.table.TableStart;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A sheet whose header has been looked for. Its rows of data are still to be read. */
final class SheetTable {
    private final SheetRows rows;
    private final ExpectedColumns expected;
    private final Deque<SheetRow> top = new ArrayDeque<>();
    private final boolean empty;
    private List<String> header = List.of();
    private List<String> columns;
    private int headerRow;
    private int titles;
    private @Nullable String problem;

    SheetTable(SheetRows rows, FileFormat format, ExpectedColumns expected) throws IOException {
        this.rows = rows;
        this.expected = expected;
        columns = Columns.declared(format);
        readTop();
        empty = top.isEmpty();
        if (!empty && format.header()) {
            try {
                findHeader(format);
            } catch (IOException e) {
                problem = e.getMessage();
            }
        }
    }

    /** The last line that could be the header needs rows below it to be judged by. */
    private void readTop() throws IOException {
        long chars = 0;
        while (top.size() < 2 * Limits.MAX_HEADER_LINES && chars < Limits.MAX_HEADER_CHARS) {
            SheetRow row = rows.next();
            if (row == null) {
                return;
            }
            top.add(row);
            chars += row.values().stream().mapToLong(SheetRow::chars).sum();
        }
    }

    private void findHeader(FileFormat format) throws IOException {
        int margin = format.columns().isEmpty()
                ? top.stream().mapToInt(SheetRow::margin).min().orElse(0)
                : 0;
        SortedMap<Integer, List<String>> lines = new TreeMap<>();
        top.forEach(line ->
                lines.put(line.number(), line.texts(margin, line.values().size())));
        int number = TableStart.find(lines, format, expected).linesAbove() + 1;
        SheetRow row = top.remove();
        // A header whose cells are merged downwards has its names in its last row.
        while (!top.isEmpty() && (row.number() < number || reaches(row, top.element()))) {
            row = top.remove();
            titles++;
        }
        headerRow = row.number();
        header = List.copyOf(row.texts());
        if (columns.isEmpty()) {
            columns = header;
            List<String> missing = expected.missing(header);
            if (!missing.isEmpty()) {
                problem =
                        "row " + row.number() + ": " + Columns.lacking(missing, row.texts(row.margin(), header.size()));
            }
        } else {
            columns = Columns.declared(format, header);
        }
    }

    private static boolean reaches(SheetRow row, SheetRow below) {
        return row.merged().stream()
                .anyMatch(range -> range.lastRow() >= below.number() && !row.isBlank(range.firstColumn()));
    }

    SheetRows rows() {
        return rows;
    }

    boolean isEmpty() {
        return empty;
    }

    boolean hasNeededColumns() {
        return problem == null;
    }

    boolean hasReadColumns() {
        return expected.recognised(columns) > 0;
    }

    /** Why it lacks the columns that are needed. */
    String complaint() {
        return place() + problem;
    }

    String place() {
        return rows.place();
    }

    /** The header row from column A on, or nothing. */
    List<String> header() {
        return header;
    }

    /** The names from column A on: the format's, or else the header's. */
    List<String> columns() {
        return columns;
    }

    int headerRow() {
        return headerRow;
    }

    int titles() {
        return titles;
    }

    @Nullable
    SheetRow next() throws IOException {
        return top.isEmpty() ? rows.next() : top.remove();
    }
}
