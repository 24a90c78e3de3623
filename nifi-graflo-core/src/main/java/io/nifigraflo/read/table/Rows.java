package io.nifigraflo.read.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.read.Faults;
import io.nifigraflo.value.Converter;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one row after another from FastCSV, and passes over the empty rows. */
final class Rows extends CsvCallbackHandler<Rows> {
    static final String DUMP_NULL = "\\N";
    /** The last line of PostgreSQL's COPY data. */
    private static final String DUMP_END = "\\.";

    private final Set<String> nullValues;
    private final boolean hasNullValues;
    private final boolean dumpNulls;
    private final BooleanSupplier mayHaveBackslash;
    private final BitSet nulls = new BitSet();
    private final boolean padded;
    private final @Nullable Escapes escapes;
    private String[] cells = {};
    private int count;
    private int chars;
    private long line;
    private int multiline;
    private boolean backslash;
    private boolean dumpEnd;
    private final List<String> view = new AbstractList<>() {
        @Override
        public String get(int position) {
            return cells[position];
        }

        @Override
        public int size() {
            return count;
        }
    };

    Rows(Dialect dialect, BooleanSupplier mayHaveBackslash) {
        this.mayHaveBackslash = mayHaveBackslash;
        this.padded = dialect.padded();
        this.escapes = dialect.escapes();
        this.nullValues = Set.copyOf(dialect.format().nullValues());
        this.hasNullValues = !nullValues.isEmpty();
        this.dumpNulls = dialect.hasDumpNulls();
    }

    int size() {
        return count;
    }

    String get(int position) {
        return cells[position];
    }

    /** Whether the cell, as the file spells it, stands for no value. */
    boolean isNull(int position) {
        return nulls.get(position);
    }

    /** Whether some cell has a backslash, if a dump's nulls are looked for. */
    boolean hasBackslash() {
        return backslash;
    }

    /** The line on which the row starts, counted from where the parser began. */
    long line() {
        return line;
    }

    /** The position of the first quoted cell with a line break in it, or -1. */
    int multiline() {
        return multiline;
    }

    /** A view, which follows the current row. */
    List<String> cells() {
        return view;
    }

    List<String> from(int position) {
        return List.of(Arrays.copyOfRange(cells, position, count));
    }

    /** The values of the first cells, filled up with nulls. */
    @Nullable
    Object[] first(int width) {
        @Nullable Object[] values = new Object[width];
        System.arraycopy(cells, 0, values, 0, Math.min(width, count));
        for (int i = nulls.nextSetBit(0); i >= 0 && i < width; i = nulls.nextSetBit(i + 1)) {
            values[i] = null;
        }
        return values;
    }

    boolean isBlankFrom(int position) {
        for (int i = position; i < count; i++) {
            if (!Converter.isBlank(cells[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        // The collector charges for each new string that is put into an old array.
        cells = new String[Math.max(count, 1)];
        line = startingLineNumber;
        count = 0;
        chars = 0;
        multiline = -1;
        backslash = false;
        dumpEnd = false;
        nulls.clear();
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
        noteSpecial(cell, quoted);
        cells[count++] = escapes == null ? cell : escapes.restore(cell);
    }

    /** Escapes are still in place, so that {@code \\N} is the text {@code \N}. */
    private void noteSpecial(String cell, boolean quoted) {
        if (dumpNulls && mayHaveBackslash.getAsBoolean() && cell.indexOf('\\') >= 0) {
            backslash = true;
            nulls.set(count, !quoted && cell.equals(DUMP_NULL));
            dumpEnd = !quoted && cell.equals(DUMP_END);
        }
        if (hasNullValues && nullValues.contains(cell)) {
            nulls.set(count);
        }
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
        return isBlankFrom(0) || (count == 1 && dumpEnd) ? null : this;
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
