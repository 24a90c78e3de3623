package io.nifigraflo.read;

import io.nifigraflo.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An open .xlsx workbook. */
final class Workbook implements Closeable {
    private final WorkbookArchive archive;
    private final ReadableWorkbook book;

    private Workbook(WorkbookArchive archive, ReadableWorkbook book) {
        this.archive = archive;
        this.book = book;
    }

    static Workbook open(Path file, FileBytes.Kind kind) throws IOException {
        if (kind != FileBytes.Kind.ZIP) {
            throw new IOException(
                    kind == FileBytes.Kind.OLD_OFFICE
                            ? FileBytes.OLD_OR_ENCRYPTED
                            : "the file is no .xlsx workbook; if it is text, set its type in the connector's format, as in type: csv");
        }
        WorkbookArchive archive = new WorkbookArchive(file);
        try {
            archive.check();
            return new Workbook(
                    archive, new ReadableWorkbook(file.toFile(), new ReadingOptions(archive.hasStyles(), true)));
        } catch (IOException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    List<String> visibleSheets() {
        return book.getSheets()
                .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                .map(Sheet::getName)
                .toList();
    }

    /** The sheet that the format names, else the only one with the resource's columns. */
    SheetTable table(FileFormat format, ExpectedColumns expected) throws IOException {
        List<Sheet> sheets = book.getSheets().toList();
        String named = format.sheet();
        if (named != null) {
            Sheet sheet = book.findSheet(named)
                    .or(() -> sheets.stream()
                            .filter(other -> Names.loose(other.getName()).equals(Names.loose(named)))
                            .findFirst())
                    .orElseThrow(() -> new IOException(
                            "there is no sheet " + Names.quoted(named) + "; the sheets are " + shown(sheets)));
            return new SheetTable(rows(sheet, format), format, expected);
        }
        List<SheetTable> tables = new ArrayList<>();
        for (Sheet sheet : sheets) {
            tables.add(new SheetTable(rows(sheet, format), format, expected));
        }
        List<SheetTable> filled =
                tables.stream().filter(table -> !table.isEmpty()).toList();
        return filled.size() > 1 ? onlyFitting(filled) : (filled.isEmpty() ? tables : filled).getFirst();
    }

    private static SheetTable onlyFitting(List<SheetTable> tables) throws IOException {
        List<SheetTable> complete =
                tables.stream().filter(SheetTable::hasNeededColumns).toList();
        List<SheetTable> read =
                complete.stream().filter(SheetTable::hasReadColumns).toList();
        List<SheetTable> fitting = read.isEmpty() ? complete : read;
        if (fitting.size() == 1) {
            return fitting.getFirst();
        }
        if (fitting.isEmpty()) {
            throw new IOException("no sheet has the resource's columns. "
                    + tables.stream().map(SheetTable::complaint).collect(Collectors.joining(". ")));
        }
        throw new IOException("the sheets "
                + shown(fitting.stream().map(table -> table.rows().sheet()).toList())
                + " each have the resource's columns; name one with sheet in the connector's format");
    }

    private SheetRows rows(Sheet sheet, FileFormat format) throws IOException {
        return new SheetRows(
                sheet, SheetSurvey.of(archive, sheet), new CellValues(book.isDate1904()), format.comment());
    }

    private static String shown(List<Sheet> sheets) {
        return sheets.stream()
                .map(sheet -> Names.quoted(sheet.getName())
                        + (sheet.getVisibility() == SheetVisibility.VISIBLE ? "" : " (hidden)"))
                .collect(Collectors.joining(", "));
    }

    /** Closes the streams of its sheets too. */
    @Override
    public void close() throws IOException {
        try (archive) {
            book.close();
        }
    }
}
