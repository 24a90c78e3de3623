package io.nifigraflo.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.nifigraflo.value.BadValueException;
import io.nifigraflo.value.Converter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one row after another from FastCSV, and passes over the empty rows. */
final class Rows extends CsvCallbackHandler<Rows> {
    private final boolean padded;
    private final @Nullable Escapes escapes;
    private String[] cells = new String[16];
    private int count;
    private int chars;
    private long line;
    private int multiline;

    Rows(Dialect dialect) {
        this.padded = dialect.padded();
        this.escapes = dialect.escapes();
    }

    int size() {
        return count;
    }

    String get(int position) {
        return cells[position];
    }

    /** The line on which the row starts, counted from where the parser began. */
    long line() {
        return line;
    }

    /** The position of the first quoted cell with a line break in it, or -1. */
    int multiline() {
        return multiline;
    }

    List<String> from(int position) {
        return List.of(Arrays.copyOfRange(cells, position, count));
    }

    /** The first cells, filled up with nulls. */
    @Nullable
    Object[] first(int width) {
        @Nullable Object[] values = new Object[width];
        System.arraycopy(cells, 0, values, 0, Math.min(width, count));
        return values;
    }

    boolean isBlankFrom(int position) {
        for (int i = position; i < count; i++) {
            if (!Converter.trim(cells[i]).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        if (chars > Short.MAX_VALUE) {
            Arrays.fill(cells, "");
        }
        line = startingLineNumber;
        count = 0;
        chars = 0;
        multiline = -1;
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        chars += length + 1;
        if (count == cells.length || chars > Limits.MAX_RECORD_CHARS) {
            makeRoom();
        }
        int padding = padded && !quoted && count > 0 && length > 0 && buffer[offset] == ' ' ? 1 : 0;
        String cell = length == padding ? "" : new String(buffer, offset + padding, length - padding);
        if (quoted && multiline < 0 && (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)) {
            multiline = count;
        }
        cells[count++] = escapes == null ? cell : escapes.restore(cell);
    }

    private void makeRoom() {
        if (chars > Limits.MAX_RECORD_CHARS) {
            throw new BadValueException(Faults.tooLarge(Limits.MAX_RECORD_CHARS));
        }
        if (count == Limits.MAX_COLUMNS) {
            throw new BadValueException("a row has more than " + Limits.MAX_COLUMNS + " cells");
        }
        cells = Arrays.copyOf(cells, Math.min(count * 2, Limits.MAX_COLUMNS));
    }

    @Override
    protected @Nullable Rows buildRecord() {
        return isBlankFrom(0) ? null : this;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        count = 0;
    }

    @Override
    protected void setEmpty() {
        count = 0;
    }
}
