package io.nifigraflo.read;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Streams a sheet's rows, without the empty ones and comments. A cell that is merged downwards counts in each of its rows. */
final class SheetRows {
    private record Merge(CellRangeAddress range, @Nullable Object value) {}

    private final Sheet sheet;
    private final SheetSurvey survey;
    private final CellValues cells;
    private final @Nullable Character comment;
    private final Iterator<Row> rows;
    private final Deque<CellRangeAddress> mergesAhead;
    private final List<Merge> merges = new ArrayList<>();
    private int number;

    @SuppressWarnings("StreamResourceLeak") // closed with the workbook
    SheetRows(Sheet sheet, SheetSurvey survey, CellValues cells, @Nullable Character comment) throws IOException {
        this.sheet = sheet;
        this.survey = survey;
        this.cells = cells;
        this.comment = comment;
        rows = survey.hasRows() ? sheet.openStream().iterator() : Collections.emptyIterator();
        mergesAhead = new ArrayDeque<>(survey.merged());
    }

    Sheet sheet() {
        return sheet;
    }

    @Nullable
    SheetRow next() {
        while (rows.hasNext()) {
            Row row = rows.next();
            // The library counts from 0 where the file has no row numbers.
            number = Math.max(number + 1, row.getRowNum());
            List<@Nullable Object> values = values(row);
            followMerges(values);
            SheetRow own = new SheetRow(number, values, List.of());
            if (own.margin() < values.size()
                    && (comment == null || own.text(own.margin()).indexOf(comment) != 0)) {
                return merges.isEmpty() ? own : withMerged(values);
            }
        }
        return null;
    }

    private List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>(row.getCellCount());
        for (Cell cell : row) {
            values.add(cell == null ? null : value(cell, values.size()));
        }
        while (!values.isEmpty() && values.getLast() == null) {
            values.removeLast();
        }
        return values;
    }

    private @Nullable Object value(Cell cell, int column) {
        if (cell.getFormula() != null && survey.isUncalculated(number - 1, column)) {
            return CellValues.uncalculated(cell);
        }
        String mended = survey.mendedText(number - 1, column);
        return mended == null ? cells.value(cell) : CellValues.text(mended);
    }

    /** A merged cell shows the value of its first cell. The others may still hold values, which nobody sees. */
    private void followMerges(List<@Nullable Object> values) {
        int index = number - 1;
        while (!mergesAhead.isEmpty() && mergesAhead.element().getFirstRow() <= index) {
            CellRangeAddress range = mergesAhead.remove();
            boolean filled = range.getFirstRow() == index && range.getFirstColumn() < values.size();
            merges.add(new Merge(range, filled ? values.get(range.getFirstColumn()) : null));
        }
        merges.removeIf(merge -> merge.range.getLastRow() < index);
        for (Merge merge : merges) {
            int first = merge.range.getFirstColumn() + (merge.range.getFirstRow() == index ? 1 : 0);
            for (int column = first; column <= merge.range.getLastColumn() && column < values.size(); column++) {
                values.set(column, null);
            }
        }
    }

    private SheetRow withMerged(List<@Nullable Object> values) {
        for (Merge merge : merges) {
            int column = merge.range.getFirstColumn();
            while (values.size() <= column) {
                values.add(null);
            }
            values.set(column, merge.value);
        }
        return new SheetRow(number, values, merges.stream().map(Merge::range).toList());
    }
}
