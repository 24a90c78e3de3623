package io.nifigraflo.cli.graph;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import java.io.IOException;
import java.io.PrintWriter;

/** Prints a JSON array as its elements come, one a line. */
final class ArrayPrinter {
    private static final int ROWS_BETWEEN_CHECKS = 1000;

    private final PrintWriter out;
    private final String indent;
    private long rows;

    /** @param indent that of the line on which the array opens */
    ArrayPrinter(PrintWriter out, String indent) {
        this.out = out;
        this.indent = indent;
    }

    void add(Fields row) throws IOException {
        out.print((rows == 0 ? "[\n  " : ",\n  ") + indent + JsonLines.fullText(row));
        if (++rows % ROWS_BETWEEN_CHECKS == 0 && out.checkError()) {
            throw new IOException("the output could not be written");
        }
    }

    void end() {
        out.print(rows == 0 ? "[]" : "\n" + indent + "]");
    }
}
