package io.nifigraflo.cli.console;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Prints rows in aligned columns. Columns take their widths from the first rows, so any number of rows streams. */
public final class Table {
    private static final int ROWS_MEASURED = 1000;
    private static final int MAX_PADDED_WIDTH = 60;

    /** A number that stands to the right of its column, with thousands separators. */
    public record Count(long value) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%,d", value);
        }
    }

    private final PrintWriter out;
    private final int[] widths;
    private final boolean[] counts;
    private final List<List<String>> waiting = new ArrayList<>();
    private int rows;

    public Table(PrintWriter out, List<String> header) {
        this.out = out;
        this.widths = new int[header.size()];
        this.counts = new boolean[header.size()];
        add(header.toArray());
    }

    /** The text as it can stand in one line on a terminal. */
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '\n' -> line.append("\\n");
                case '\t' -> line.append("\\t");
                default ->
                    line.append(
                            PrintableWriter.steersTerminal(character) ? PrintableWriter.escape(character) : character);
            }
        }
        return line.toString();
    }

    public void add(Object... cells) {
        List<String> row =
                Arrays.stream(cells).map(cell -> oneLine(cell.toString())).toList();
        waiting.add(row);
        if (++rows > ROWS_MEASURED) {
            flush();
            return;
        }
        for (int i = 0; i < cells.length; i++) {
            widths[i] = Math.max(widths[i], Math.min(width(row.get(i)), MAX_PADDED_WIDTH));
            counts[i] |= cells[i] instanceof Count;
        }
    }

    /** Prints the rows that are still held back. */
    public void flush() {
        waiting.forEach(this::print);
        waiting.clear();
    }

    private void print(List<String> row) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < row.size(); i++) {
            String cell = row.get(i);
            String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
            line.append(counts[i] ? padding + cell : cell + padding).append("  ");
        }
        out.println(line.toString().stripTrailing());
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
