package io.nifigraflo.cli.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.nifigraflo.cli.console.Cells;
import io.nifigraflo.cli.console.Output;
import io.nifigraflo.graph.Fields;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a query's rows as CSV, under the columns of the first. */
public final class CsvRows {
    private static final String OWNER = "the result";

    private final CsvWriter out;
    private final boolean verbatim;
    private final Changes changes;
    private final SafeCells safe;
    private List<String> columns = List.of();

    public CsvRows(Writer out, boolean verbatim, Changes changes) {
        this.out = Csv.writer(out);
        this.verbatim = verbatim;
        this.changes = changes;
        this.safe = new SafeCells(verbatim, changes);
    }

    public void add(Fields row) {
        if (columns.isEmpty()) {
            columns = row.names().asList();
            write(columns);
        }
        List<@Nullable String> cells = new ArrayList<>();
        for (String column : columns) {
            Object value = row.get(column);
            // A lone cell gets quotes, since readers skip an empty line.
            cells.add(value != null ? Cells.text(value) : columns.size() == 1 ? "" : null);
        }
        write(cells);
    }

    private void write(List<? extends @Nullable String> row) {
        List<@Nullable String> cells = safe.of(row, columns, OWNER);
        for (int i = 0; i < cells.size() && !verbatim; i++) {
            String cell = cells.get(i);
            String printable = cell == null ? null : Output.printable(cell);
            if (printable != null && !printable.equals(cell)) {
                cells.set(i, printable);
                changes.add(Changes.column(columns.get(i), OWNER)
                        + " has control characters, which are written as \\uXXXX. --verbatim keeps them");
            }
        }
        out.writeRecord(cells.toArray(String[]::new));
    }

    public void end() throws IOException {
        out.flush();
    }
}
