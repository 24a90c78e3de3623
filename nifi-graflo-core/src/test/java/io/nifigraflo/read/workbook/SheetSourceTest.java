package io.nifigraflo.read.workbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.read.Faults;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.Reading;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.read.SpooledSource;
import io.nifigraflo.read.open.PartsSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetSourceTest {
    private static final List<String> CLEAN = List.of("{id=1, name=Ann}", "{id=2, name=Bo}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            General             | 12.0                 | 12
            General             | 0.10000000000000001  | 0.1
            General             | 9007199254740993     | 9007199254740993
            General             | 4102350000000120     | "4.10235000000012E+15"
            0.0 "days"          | 3.5                  | 3.5
            [Red]0%             | 0.25                 | 0.25
            000                 | 7                    | "007"
            000\\-00\\-0000     | 1234567              | "001-23-4567"
            00000;-00000;0;@    | 2134                 | "02134"
            00000;@             | -7                   | -7
            [Blue]000_);(000)   | 7                    | "007"
            [&lt;=99999]00000;00000-0000 | 501         | "00501"
            [&lt;=99999]00000;00000-0000 | 21341234    | "02134-1234"
            [$€-407]000;0       | 7                    | 7
            0.0";h";-0.0        | 3.5                  | 3.5
            0;-0;"none"         | 0                    | 0
            d/m/y;0             | 36925                | "2001-02-03"
            [=0]"-";d/m/y       | 36925                | "2001-02-03"
            d/m/y;;             | 0                    | null
            h:mm;;              | 0                    | "00:00:00"
            General | <c s=''><v>7</v></c>                                | 7
            General | <c t='d'><v>2031-12-25</v></c>                      | "2031-12-25"
            General | <c t='d'><v>2031-12-25T21:04:59.99999999999712</v></c> | "2031-12-25T21:05:00"
            General | <c t='d'><v>21:05:00</v></c>                        | "21:05:00"
            General | <c t='d'><v>PT26H30M</v></c>                        | "26:30:00"
            dd/mm/yy            | 36925                | "2001-02-03"
            dd/mm/yy            | 36925.5              | "2001-02-03T12:00:00"
            [$-409]mmmm\\ d;@   | 59                   | "1900-02-28"
            d/m/yyyy            | 61                   | "1900-03-01"
            d/m/yyyy            | -1                   | "1899-12-29"
            yyyy-mm-dd hh:mm    | 36925.999999999      | "2001-02-04T00:00:00"
            h:mm:ss.00 AM/PM    | 0.878472222222222    | "21:05:00"
            [h]:mm              | 1.104166666666667    | "26:30:00"
            General | <c s='2'><v>36925</v></c>                           | "2001-02-03"
            General | <c t='b'><v>1</v></c>                               | true
            General | <c><f>1.1*100</f><v>110.00000000000001</v></c>      | 110
            General | <c><f>1-1</f><v>0</v></c>                           | 0
            d/m/y   | <c s='1'><f>TODAY()</f><v>36925</v></c>             | "2001-02-03"
            General | <c t='str'><f>C1</f><v>007</v></c>                  | "007"
            General | <c t='str'><f>""</f><v></v></c>                     | null
            General | a_x000D_b_x005F_x000D_                              | "a\\rb_x000D_"
            General | <c t='s'><v>0</v></c>                               | "oak"
            General | <c t='inlineStr'><is> <r><t>a</t></r> <r><t>b</t></r><rPh><t>c</t></rPh></is></c> | "ab"
            """)
    void aCellKeepsItsType(String format, String cell, String json) throws IOException {
        SourceRecord record = read(one("id|name", "x|" + cell).format(format).sharedTexts("<si><t>oak</t></si>"))
                .getFirst();

        assertThat(record.fault()).isNull();
        assertThat(record.fields().get("name")).isEqualTo(JsonValues.parse(json));
    }

    @Test
    void datesMayCountFrom1904() throws IOException {
        assertThat(shown(one("id", "35463").format("d/m/y").settings("<workbookPr date1904='1'/>")))
                .containsExactly("{id=2001-02-03}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='e'><v>#N/A</v></c>              | the error "#N/A"
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c> | the error "#DIV/0!"
            <c><f>1+1</f><v/></c>                 | a formula without a result
            <c><f>1+1</f><v>0</v></c>             | a formula without a result
            60                                    | "60" formatted as a date
            """)
    void aCellWithoutAValueRejectsItsRowIfItIsRead(String cell, String reason) throws IOException {
        List<SourceRecord> records = read(one("id|name|other", "a|" + cell, "b|Bo|" + cell)
                .format("d/m/y")
                .settings("<calcPr fullCalcOnLoad='1'/>"));

        assertThat(records.getFirst().fault()).startsWith("sheet \"A\", row 2: the column \"name\" has " + reason);
        assertThat(Faults.unmended(records.getFirst().fields())).isNotNull();
        assertThat(records.getLast().fault()).isNull();
    }

    @Test
    void anErrorMayBeANullValue() throws IOException {
        FileFormat format = new FileFormat(null, null, true, List.of(), '"', null, '%', List.of("#N/A"), null);
        List<SourceRecord> records =
                read(one("id|name", "% a remark", "1|<c t='e'><v>#N/A</v></c>").bytes(), format);

        assertThat(records)
                .containsExactly(
                        new SourceRecord(new Fields(FieldNames.of("id", "name"), new Object[] {1L, null}), null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "People/Exported:|2031//id|name/1|Ann//| /2|Bo",
                "//||id|name/||1|Ann/||2|Bo",
                "People//|id|name/|1|Ann/|2|Bo",
                "People|hidden//id|name/1|Ann/2|Bo/A1:B2",
                "id|Person/|name/1|Ann/2|Bo/A1:A2",
                "id|name/|/1|Ann/|/2|Bo/A1:A2/B1:B2/A3:A4/B3:B4",
                "id||name/1||Ann/2||Bo/A1:B1/A2:B2/A3:B3"
            })
    void anUntidySheetGivesTheSameRecords(String rows) throws IOException {
        assertThat(shown(one(rows.split("/", -1)))).isEqualTo(CLEAN);
    }

    @Test
    void aCellThatIsMergedDownwardsCountsInEachRow() throws IOException {
        assertThat(shown(one("id|name", "1|Ann", "2", "3|Cy", "B2:B3")))
                .containsExactly("{id=1, name=Ann}", "{id=2, name=Ann}", "{id=3, name=Cy}");
    }

    @Test
    void rowsThatAreNotDataAreRejected() throws IOException {
        List<SourceRecord> records = read(one(
                "|id|name|pay",
                "|North",
                "|1|Ann|5",
                "|Subtotal||5",
                "|id|name|pay",
                "|2|Bo|6|a note",
                "|Total||11",
                "B2:D2"));

        assertThat(Reading.shown(records))
                .satisfiesExactly(
                        row -> assertThat(row).contains("row 2: a cell is merged across"),
                        row -> assertThat(row).isEqualTo("{id=1, name=Ann, pay=5}"),
                        row -> assertThat(row).contains("row 4: the row looks like a row of subtotals"),
                        row -> assertThat(row).contains("row 5: the row repeats the header"),
                        row -> assertThat(row).isEqualTo("{id=2, name=Bo, pay=6, _column_5=a note}"),
                        row -> assertThat(row).contains("row 7: the last row looks like a row of totals"));
    }

    @Test
    void columnsThatOnlyNumberARepeatedNameFollowTheHeader() throws IOException {
        FileFormat format =
                new FileFormat(null, null, true, List.of("id", "name", "name_2"), '"', null, null, List.of(), null);

        assertThat(Reading.shown(read(one("name|name|id", "Ann|Lee|1").bytes(), format)))
                .containsExactly("{name=Ann, name_2=Lee, id=1}");
    }

    @Test
    void columnsMayBeNamedByPosition() throws IOException {
        FileFormat format = new FileFormat(null, null, false, List.of("id", "name"), '"', null, null, List.of(), null);

        assertThat(Reading.shown(read(one("1|Ann", "2|Bo|x").bytes(), format)))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("{id=1, name=Ann}"),
                        row -> assertThat(row).contains("_surplus_cells=[x]", "3 cells for 2 columns"));
    }

    @Test
    void theSheetIsTheNamedOneOrTheOnlyOneWithTheColumns() throws IOException {
        Workbooks book = one("Read me").sheet("Empty").sheet("People", "id|name", "1|Ann", "2|Bo");
        assertThat(shown(book)).isEqualTo(CLEAN);

        book.sheet("Pets", "id", "9");
        assertThatThrownBy(() -> read(book))
                .hasMessageContaining("the sheets \"People\", \"Pets\" each have")
                .hasMessageContaining("with sheet");
        assertThat(Reading.shown(read(book.bytes(), sheet("pets")))).containsExactly("{id=9}");
        assertThat(read(book.bytes(), sheet("Empty"))).isEmpty();
        assertThatThrownBy(() -> read(book.bytes(), sheet("Cats")))
                .hasMessageEndingWith("the sheets are \"A\", \"Empty\", \"People\", \"Pets\"");
        assertThatThrownBy(() -> read(one("a|b").sheet("B", "c")))
                .hasMessageContaining("sheet \"B\", row 1: the column \"id\" is missing");
    }

    @Test
    void aFileThatCannotBeReadIsRefusedByName() throws IOException {
        byte[] whole = one("id", "1").bytes();
        byte[] old = {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0, (byte) 0xa1};

        assertThatThrownBy(() -> Reading.read("a.xlsx", Arrays.copyOf(whole, whole.length / 2)))
                .hasMessageContaining("cut short or damaged");
        assertThatThrownBy(() -> Reading.read("a.xlsx", "id\n1")).hasMessageContaining("no .xlsx workbook");
        assertThatThrownBy(() -> Reading.read("a.xlsx", old)).hasMessageContaining("encrypted");
        assertThatThrownBy(() -> read(one("id", "<c t='s'><v>0</v></c>"))).hasMessageContaining("its texts is missing");
        assertThatThrownBy(() -> Reading.read("a.xls", old)).hasMessageContaining(".xls workbook");
        assertThatThrownBy(() -> read(one("id", "x".repeat(Limits.MAX_RECORD_CHARS + 1))))
                .hasMessageContaining("row 2: a record has more than");
    }

    @ParameterizedTest
    @CsvSource({"2100000000, unpacks to more than 2000 MB", "10, is not as it was saved"})
    void theStatedSizeOfAPartIsCheckedAndLimited(int size, String message) throws IOException {
        byte[] bytes = one("id", "1").bytes();
        int directory = new String(bytes, StandardCharsets.ISO_8859_1).indexOf("PK\u0001\u0002");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, size);

        assertThatThrownBy(() -> Reading.read("a.xlsx", bytes)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<!--%s-->", "<?a %s?>", "<![CDATA[%s]]>", "<a b='%s'/>"})
    void xmlThatWouldFillTheHeapIsRefused(String markup) {
        String large = markup.formatted("x".repeat(Limits.MAX_RECORD_CHARS + 100_000));

        assertThatThrownBy(() -> read(one("id", "<c><v>1</v></c>" + large)))
                .hasMessageContaining("comment or tag of more than");
    }

    @Test
    void runningOutOfMemoryFailsTheFileAlone() {
        SpooledSource.Opener opener = (file, kind) -> {
            throw new IllegalStateException(new OutOfMemoryError());
        };

        assertThatThrownBy(() -> SpooledSource.open(InputStream.nullInputStream(), opener))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("more memory than Java has");
    }

    @Test
    void textsThatDoNotFitIntoMemoryAreReadFromDisk() throws IOException {
        byte[] xml = "<sst><si><t>oak</t></si><si><t>浙😀</t></si><si/><si><t>elm</t></si></sst>"
                .getBytes(StandardCharsets.UTF_8);
        try (SharedTexts texts = new SharedTexts(60)) {
            texts.read(new XmlPart("texts", new ByteArrayInputStream(xml)));

            assertThat(List.of(texts.get(3), texts.get(0), texts.get(2), texts.get(1)))
                    .containsExactly("elm", "oak", "", "浙😀");
        }
    }

    @Test
    void aSecondTableFailsTheFile() {
        assertThatThrownBy(() -> read(one("id|name", "1|Ann", "", "name|id", "Bo|2")))
                .hasMessageContaining("sheet \"A\", row 4: a second table starts here");
        assertThatThrownBy(() -> read(one("id|town", "a|Hull", "", "id|town|name", "b|York|Bo")))
                .hasMessageContaining("row 1: a table starts here, and another at row 4");
    }

    @Test
    void thePartsOfASnapshotMayBeWorkbooks(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        PartsSource.pack(
                List.of(
                        Files.write(
                                folder.resolve("1.xlsx"),
                                one("id|name", "1|Ann").bytes()),
                        Files.write(
                                folder.resolve("2.xlsx"), one("id|name", "2|Bo").bytes())),
                archive);
        RecordSource parts = new PartsSource(
                new ByteArrayInputStream(archive.toByteArray()),
                FileFormat.DEFAULT,
                StandardCharsets.UTF_8,
                Reading.needing("id"));

        assertThat(Reading.shown(Reading.all(parts))).isEqualTo(CLEAN);
    }

    @Test
    void theTemporaryCopyIsRemovedAlsoOnFailure() throws IOException {
        List<Path> copies = new ArrayList<>();
        SpooledSource.Opener opener = (file, kind) -> {
            copies.add(file);
            return SheetSource.open(Workbook.open(file, kind), FileFormat.DEFAULT, Reading.needing("id"));
        };
        Reading.all(SpooledSource.open(new ByteArrayInputStream(one("id", "1").bytes()), opener));
        assertThatThrownBy(() ->
                        SpooledSource.open(new ByteArrayInputStream(one("other").bytes()), opener))
                .hasMessageContaining("missing");

        assertThat(copies).hasSize(2).noneMatch(Files::exists);
    }

    private static Workbooks one(String... rows) {
        return new Workbooks().sheet("A", rows);
    }

    private static FileFormat sheet(String name) {
        return new FileFormat(null, null, true, List.of(), '"', null, null, List.of(), null, null, name);
    }

    private static List<String> shown(Workbooks book) throws IOException {
        return Reading.shown(read(book));
    }

    private static List<SourceRecord> read(Workbooks book) throws IOException {
        return read(book.bytes(), FileFormat.DEFAULT);
    }

    private static List<SourceRecord> read(byte[] bytes, FileFormat format) throws IOException {
        return Reading.read("a.xlsx", new ByteArrayInputStream(bytes), format, Reading.needing("id", "name"));
    }
}
