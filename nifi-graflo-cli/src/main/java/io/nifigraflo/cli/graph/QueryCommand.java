package io.nifigraflo.cli.graph;

import io.nifigraflo.cli.console.Cells;
import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.console.Errors;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.cli.console.Output;
import io.nifigraflo.cli.console.Table;
import io.nifigraflo.cli.export.Changes;
import io.nifigraflo.cli.export.CsvRows;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.QueryException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "query", description = "Runs a read-only openCypher query on an embedded graph.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class QueryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "DIR", description = "The graph's folder.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "CYPHER", description = "Such as 'MATCH (p:person) RETURN p.name'.")
    private String cypher;

    @Option(names = "--json", description = "Print a JSON array of rows instead of a table.")
    private boolean json;

    @Option(names = "--csv", description = "Print CSV instead of a table.")
    private boolean csv;

    @Option(names = "--verbatim", description = "With --csv: alter no text that a spreadsheet or a terminal would run.")
    private boolean verbatim;

    @Override
    public Integer call() throws IOException, StoreException {
        if (json && csv) {
            throw new ParameterException(command.commandLine(), "choose one of --json and --csv");
        }
        if (verbatim && !csv) {
            throw new ParameterException(command.commandLine(), "--verbatim goes only with --csv");
        }
        DateComparisons.warning(cypher)
                .ifPresent(warning -> Errors.warn(command.commandLine().getErr(), warning));
        PrintWriter out = command.commandLine().getOut();
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder)) {
            if (json) {
                ArrayPrinter rows = new ArrayPrinter(out, "");
                graph.query(cypher, rows::add);
                rows.end();
                out.println();
            } else if (csv) {
                Changes changes = new Changes();
                CsvRows rows = new CsvRows(Output.verbatim(command), verbatim, changes);
                graph.query(cypher, rows::add);
                rows.end();
                changes.messages()
                        .forEach(change -> Errors.warn(command.commandLine().getErr(), change));
            } else {
                TableRows rows = new TableRows(out);
                graph.query(cypher, rows::add);
                rows.end();
            }
        } catch (QueryException wrong) {
            throw new CommandException(String.valueOf(wrong.getMessage()), wrong);
        }
        return ExitStatus.OK;
    }

    /** A table whose columns are those of its first row. */
    private static final class TableRows {
        private final PrintWriter out;
        private FieldNames columns = FieldNames.NONE;
        private @Nullable Table table;
        private long rows;

        TableRows(PrintWriter out) {
            this.out = out;
        }

        void add(Fields row) throws IOException {
            if (table == null) {
                columns = row.names();
                table = new Table(out, columns.asList());
            }
            Object[] cells = new Object[columns.size()];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = Cells.text(row.get(columns.get(i)));
            }
            table.add(cells);
            rows++;
        }

        void end() {
            if (table != null) {
                table.flush();
            }
            out.println("(" + new Table.Count(rows) + (rows == 1 ? " row)" : " rows)"));
        }
    }
}
