package io.nifigraflo.read;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * What the library does not tell of a sheet, or tells wrongly: its merged cells, which are listed after its last row,
 * the formulas that have no result, and texts among which it would put indentation or pronunciation. It also refuses a
 * row past the limit before the library would hold it in memory.
 */
final class SheetSurvey {
    private final WorkbookArchive archive;
    private final List<CellRangeAddress> merged = new ArrayList<>();
    private final Map<Integer, BitSet> uncalculatedRowsByColumn = new HashMap<>();
    private final Map<CellAddress, String> mendedTexts = new HashMap<>();
    private final StringBuilder inlineText = new StringBuilder();
    private String element = "";
    private boolean inPronunciation;
    private boolean hasStrayText;
    private int row = -1;
    private long rowChars;
    private @Nullable String address;
    private int cellsSinceAddress;
    private @Nullable String type;
    private boolean formula;
    private boolean hasResult;

    private SheetSurvey(WorkbookArchive archive) {
        this.archive = archive;
    }

    static SheetSurvey of(WorkbookArchive archive, Sheet sheet) throws IOException {
        SheetSurvey survey = new SheetSurvey(archive);
        archive.walk(sheet, survey::visit);
        survey.merged.sort(Comparator.comparingInt(CellRangeAddress::getFirstRow));
        return survey;
    }

    /** A chart has a sheet to itself, without any. */
    boolean hasRows() {
        return row >= 0;
    }

    /** In the order of their first rows. */
    List<CellRangeAddress> merged() {
        return merged;
    }

    /** Both count from 0. */
    boolean isUncalculated(int rowIndex, int column) {
        BitSet rows = uncalculatedRowsByColumn.get(column);
        return rows != null && rows.get(rowIndex);
    }

    @Nullable
    String mendedText(int rowIndex, int column) {
        return mendedTexts.isEmpty() ? null : mendedTexts.get(new CellAddress(rowIndex, column));
    }

    private void visit(XMLStreamReader xml) {
        if (xml.isStartElement()) {
            start(xml);
        } else if (xml.isCharacters()) {
            text(xml);
        } else if (xml.isEndElement()) {
            element = "";
            inPronunciation &= !xml.getLocalName().equals("rPh");
            if (xml.getLocalName().equals("c")) {
                endCell();
            }
        }
    }

    private void endCell() {
        if (formula && !hasResult) {
            uncalculatedRowsByColumn
                    .computeIfAbsent(column(), unused -> new BitSet())
                    .set(row);
        }
        if (hasStrayText) {
            mendedTexts.put(new CellAddress(row, column()), inlineText.toString());
        }
    }

    private int column() {
        return (address == null ? -1 : new CellAddress(address).getColumn()) + cellsSinceAddress;
    }

    private void start(XMLStreamReader xml) {
        element = xml.getLocalName();
        switch (element) {
            case "row" -> {
                String number = xml.getAttributeValue(null, "r");
                row = number == null ? row + 1 : Integer.parseInt(number) - 1;
                rowChars = 0;
                address = null;
                cellsSinceAddress = 0;
            }
            case "c" -> startCell(xml);
            case "f" -> formula = true;
            // Only text can be empty.
            case "v" -> hasResult = "str".equals(type);
            case "rPh" -> inPronunciation = true;
            case "is" -> hasResult = true;
            case "mergeCell" -> merged.add(CellRangeAddress.valueOf(xml.getAttributeValue(null, "ref")));
            default -> {}
        }
    }

    private void startCell(XMLStreamReader xml) {
        String written = xml.getAttributeValue(null, "r");
        address = written == null ? address : written;
        cellsSinceAddress = written == null ? cellsSinceAddress + 1 : 0;
        type = xml.getAttributeValue(null, "t");
        formula = false;
        hasStrayText = false;
        inlineText.setLength(0);
        hasResult = false;
        if ("s".equals(type) && !archive.hasSharedTexts()) {
            throw new BadValueException("the workbook is damaged: the part that holds its texts is missing");
        }
        if ("d".equals(type)) {
            throw new BadValueException(
                    "row " + (row + 1)
                            + ": a date is saved as in Strict Open XML; open the workbook in a spreadsheet, and save it as an ordinary .xlsx");
        }
    }

    private void text(XMLStreamReader xml) {
        rowChars += xml.getTextLength();
        if (rowChars > Limits.MAX_RECORD_CHARS) {
            throw new BadValueException("row " + (row + 1) + ": " + Faults.tooLarge(Limits.MAX_RECORD_CHARS));
        }
        if ("inlineStr".equals(type) && element.equals("t") && !inPronunciation) {
            inlineText.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
        } else {
            hasStrayText |= "inlineStr".equals(type);
        }
        // Programs that cannot calculate write no result, or 0.
        if (formula
                && element.equals("v")
                && !(archive.awaitsCalculation() && xml.getText().equals("0"))) {
            hasResult = true;
        }
    }
}
