package io.nifigraflo.read.table;

import static io.nifigraflo.read.Reading.needing;
import static io.nifigraflo.read.Reading.read;
import static io.nifigraflo.read.Reading.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.read.ExpectedColumns;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.Reading;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.read.open.RecordSources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableSourceTest {
    private static final ExpectedColumns PEOPLE = needing("id", "name");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n007,Ann\n8,Bo\n",
                "\ufeffid,name\r\n007,Ann\r\n8,Bo",
                "\ufeff\"id\",\"name\"\r\"007\",\"Ann\"\r\"8\",\"Bo\"\r",
                "id;name\n007;Ann\n8;Bo\n",
                "id\tname\n007\tAnn\n8\tBo\n",
                "id|name\n007|Ann\n8|Bo\n",
                "sep=~\nid~name\n007~Ann\n8~Bo\n",
                "id, name\n007, Ann\n8, \"Bo\"\n",
                "\"id\"; \"name\"\n\"007\"; \"Ann\"\n8;Bo\n",
                "\n,\nid,name\n\n007,Ann\n   \n,\n8,Bo\n\"\",\"\"\n\n",
                "People report,\n,\nid,name\n007,Ann\n8,Bo\n",
                "Name\nExported, by \"us\", 2031\n\"5 inch\nid;name\n007;Ann\n8;Bo\n",
                "id,name\n007,Ann,\n8,Bo, \n",
                "Exported:,2031-01-01\nBy:,Ann\nid,name\n007,Ann\n8,Bo\n",
                "Exported,2031-01-01\nid,name\n007,Ann\n8,Bo\n",
                "People, by number\nid,name\n007,Ann\n8,Bo\n",
                "Number,Given name\nid,name\n007,Ann\n8,Bo\n",
                "2031,Report\n\nid,name\n007,Ann\n8,Bo\n"
            })
    void untidyFilesGiveTheCleanRecords(String text) throws IOException {
        assertThat(shown(read("a.csv", text))).containsExactly("{id=007, name=Ann}", "{id=8, name=Bo}");
    }

    @Test
    void cellsStayAsTheyWere() throws IOException {
        assertThat(shown(read("a.txt", "id,name\n1,5\" disk\n2,C:\\new\n3,\"a\r\n\"\"b\"\", c\"\n 4 ,\n5\n")))
                .containsExactly(
                        "{id=1, name=5\" disk}",
                        "{id=2, name=C:\\new}",
                        "{id=3, name=a\r\n\"b\", c}",
                        "{id= 4 , name=}",
                        "{id=5}");
    }

    @Test
    void recordsShareTheirNames() throws IOException {
        List<SourceRecord> records = read("a.csv", "id,name\n1,a\n2\n");
        assertThat(records.get(0).fields().names())
                .isSameAs(records.get(1).fields().names());
    }

    @Test
    void aRowThatHoldsAColumnNameIsNotTakenForTheHeader() throws IOException {
        assertThat(shown(read("id,kind\n1,a\nname,id\n", FileFormat.DEFAULT, PEOPLE)))
                .containsExactly("{id=1, kind=a}", "{id=name, kind=id}");
    }

    @Test
    void aHeaderMayHaveAQuotedLineBreak() throws IOException {
        assertThat(shown(read("a.csv", "\"first\nseen\";id\nx;1\n"))).containsExactly("{first\nseen=x, id=1}");
    }

    @Test
    void withoutExpectationsTheFirstLineIsSplitIntoMostCells() throws IOException {
        assertThat(shown(read("a,b;c;d\n1,5;2;3\n", FileFormat.DEFAULT, ExpectedColumns.ANY)))
                .containsExactly("{a,b=1,5, c=2, d=3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\ufeff", "\n\n", "id,name\n"})
    void aFileWithoutRowsHasNoRecords(String text) throws IOException {
        assertThat(read("a.csv", text)).isEmpty();
    }

    @Test
    void aMissingColumnFailsTheFileAndNamesThoseFound() {
        assertThatThrownBy(() -> read("a.csv", "Report\nident;name\n1;Ann\n"))
                .hasMessage("line 2: the column \"id\" is missing; the columns found are \"ident\", \"name\"");
    }

    @Test
    void emptyAndRepeatedNamesAreHarmlessUnlessRead() throws IOException {
        assertThat(shown(read("a.csv", "id,,x,x,_column_4\n1,a,b,c,d\n")))
                .containsExactly("{id=1, _column_2=a, x=b, _column_4_=c, _column_4=d}");
        assertThatThrownBy(() -> read("a.csv", "id,name,name\n1,a,b\n"))
                .hasMessageContaining("two columns are named \"name\"");
    }

    @Test
    void surplusCellsAreAFaultOfTheirRow() throws IOException {
        assertThat(shown(read("a.csv", "Title\nid,name\n1,Lee, Ann\n2,Bo\n")))
                .containsExactly(
                        "{id=1, name=Lee, _surplus_cells=[ Ann]} ! line 3: the row has 3 cells for 2 columns;"
                                + " a cell with \",\" in it must be in quotes",
                        "{id=2, name=Bo}");
    }

    @Test
    void aRowThatIsWiderOnlyByAnEmptyCellIsAFault() throws IOException {
        assertThat(shown(read("a.csv", "id,name,note\n1,Heave, Ho,\n2,Bell,\n")))
                .satisfiesExactly(
                        row -> assertThat(row).contains("_surplus_cells=[]", "line 2: the row has 4 cells"),
                        row -> assertThat(row).isEqualTo("{id=2, name=Bell, note=}"));
        assertThat(read("a.csv", "id,name,note\n1,Bell,,\n2,Heave, Ho,,\n"))
                .extracting(record -> record.fault() != null)
                .containsExactly(false, true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "code,name\nAK,Alaska\nHI,Hawaii\nID,Idaho\nIL,Illinois\n",
                "code,people\nID,1900000\nIL,12500000\n",
                "code,name\n\nAK,Alaska\n\nID,Idaho\n\nIL,Illinois\n",
                "code\nAK\nID\nIL\n",
                "1,Ann\n2,Bo\nid,name\n",
                "1,Ann\nid,name\nx2,Bo\n",
                "a1,Ann,,\nid,name,born,died\nx2,Bo,,\n",
                "7\nid\n8\n"
            })
    void rowsOfDataAreNotSkippedAsTitles(String text) {
        assertThatThrownBy(() -> read("a.csv", text))
                .hasMessageStartingWith("line 1: the column \"id\" is missing")
                .hasMessageContaining("looks like rows of the table");
    }

    @Test
    void titlesAreCounted() throws IOException {
        byte[] bytes = "sep=,\nPeople,\n\nBy:,Ann\nid,name\nx,Bo\n".getBytes(StandardCharsets.UTF_8);
        try (RecordSource source = RecordSources.open(
                Reading.trickling(bytes, 9), FileFormat.DEFAULT, StandardCharsets.UTF_8, null, null, PEOPLE)) {
            assertThat(source.skippedLines()).isEqualTo(2);
        }
        assertThat(shown(read("a.csv", "People\nid\nx\n"))).containsExactly("{id=x}");
    }

    @Test
    void withColumnsOnlyAHeaderIsSkipped() throws IOException {
        FileFormat format = byPosition(true, "id", "name");
        assertThatThrownBy(() -> read("1,Ann\n2,Bo\n", format, PEOPLE)).hasMessageContaining("header: false");
        assertThat(shown(read("People\nno,who\n1,Ann\n", format, PEOPLE))).containsExactly("{id=1, name=Ann}");
        assertThat(shown(read("0,1\n5,6\n", format, PEOPLE))).containsExactly("{id=5, name=6}");
        assertThat(read("id,name\n1,Ann\n", byPosition(false, "id", "name"), PEOPLE))
                .extracting(SourceRecord::fault)
                .containsExactly("line 1: the row repeats the header", null);
    }

    @Test
    void aDumpsEscapesAreRead() throws IOException {
        FileFormat dump = new FileFormat(null, null, true, List.of(), null, '\\', null, List.of(), null);
        assertThat(shown(read("id\tname\n1\t\\N\n2\ta\\tb\\nc\\0\n3\tC:\\\\New\n4\t\\\\N\n\\.\n", dump, PEOPLE)))
                .containsExactly("{id=1}", "{id=2, name=a\tb\nc\0}", "{id=3, name=C:\\New}", "{id=4, name=\\N}");
    }

    @Test
    void anUndeclaredDumpIsReadUnlessItsBackslashesAreInDoubt() throws IOException {
        assertThat(shown(read("a.csv", "id,name,unread\n1,\\N,a\\b\n"))).containsExactly("{id=1, unread=a\\b}");
        assertThat(shown(read("a.csv", "id,name\n1,\"\\N\"\n"))).containsExactly("{id=1, name=\\N}");
        String both = "id,name\n1,a\\tb\n2,\\N\n";
        assertThatThrownBy(() -> read("a.csv", both)).hasMessageContainingAll("line 3", "escape:", "null_values:");
        FileFormat plain = new FileFormat(null, null, true, List.of(), '"', null, null, List.of("\\N"), null);
        assertThat(shown(read(both, plain, PEOPLE))).containsExactly("{id=1, name=a\\tb}", "{id=2}");
    }

    @Test
    void theCountThatPsqlPrintsIsAFault() throws IOException {
        assertThat(read("a.csv", "id,name\n1,Ann\n(1 row)\n").getLast().fault()).contains("line 3", "psql --csv");
    }

    @Test
    void subtotalsAreAFault() throws IOException {
        assertThat(read("a.csv", "id,name,n\nSubtotal,,2\nsubtotal,Ann,3\n"))
                .extracting(record -> record.fault() != null)
                .containsExactly(true, false);
    }

    @Test
    void aRepeatedHeaderIsAFault() throws IOException {
        assertThat(read("a.csv", "id,name\n1,name\n\ufeffid,name\n2,Bo\n"))
                .extracting(SourceRecord::fault)
                .containsExactly(null, "line 3: the row repeats the header", null);
    }

    @Test
    void totalsAreAFaultOnlyInTheLastRow() throws IOException {
        assertThat(shown(read("a.csv", "id,name,n\nTotal,,2\nx,Ann,3\nTOTAL,,5\n\n")))
                .containsExactly(
                        "{id=Total, name=, n=2}",
                        "{id=x, name=Ann, n=3}",
                        "{id=TOTAL, name=, n=5} ! line 4: the last row looks like a row of totals;"
                                + " remove it, or if it is data, feed it in again");
        assertThat(read("a.csv", "id,name\nTotal,Ann\n").getFirst().fault()).isNull();
    }

    @Test
    void anUnclosedQuoteFailsTheFileAtItsLine() {
        assertThatThrownBy(() -> read("a.csv", "id,name\n1,Ann\n2,\"Bo\n3,Cy\n"))
                .hasMessageStartingWith("line 3: a quote is never closed");
        assertThatThrownBy(() -> read("a.csv", "id,name\n2,\"Bo\n3,\"Cy\"\n"))
                .hasMessageStartingWith("line 2: a quote is never closed, or text follows");
    }

    @Test
    void anOpenQuoteThatAStrayOneClosesIsAFault() throws IOException {
        assertThat(read("a.csv", "id,name,n\n1,\"Ann,5\n2,Bo,6\n3,27\",7\n4,\"a, b\nc, d\",8\n"))
                .extracting(SourceRecord::fault)
                .containsExactly(
                        "line 2: a quoted cell holds what look like further rows; close the quote that opens on this line",
                        null);
    }

    @Test
    void aCodeFenceIsRefused() {
        assertThatThrownBy(() -> read("a.csv", "```csv\nid,name\n1,Ann\n```\n")).hasMessageContaining("code fence");
    }

    @Test
    void columnsNameCellsByPosition() throws IOException {
        assertThat(shown(read("1|Ann, Lee\n2|Bo\n", byPosition(false, "id", "name"), PEOPLE)))
                .containsExactly("{id=1, name=Ann, Lee}", "{id=2, name=Bo}");
        assertThat(shown(read("P.id;P.id;x\n1;Ann;z\n", byPosition(true, "id", "name", "..."), PEOPLE)))
                .containsExactly("{id=1, name=Ann}");
        assertThat(read("1,Ann,z\n", byPosition(false, "id", "name"), PEOPLE)
                        .getFirst()
                        .fault())
                .contains("3 cells for 2 columns");
    }

    @Test
    void columnsThatOnlyNumberARepeatedNameFollowTheHeader() throws IOException {
        FileFormat format = byPosition(true, "id", "name", "phone", "phone_2");

        assertThat(shown(read("id,phone,phone,name\n1,11,22,Ann\n", format, PEOPLE)))
                .containsExactly("{id=1, phone=11, phone_2=22, name=Ann}");
        assertThat(shown(read("name,id,phone\n1,Ann,11\n", format, PEOPLE)))
                .containsExactly("{id=1, name=Ann, phone=11}");
    }

    @Test
    void theFormatSetsEscapeCommentAndNullValues() throws IOException {
        FileFormat format = new FileFormat(null, '|', true, List.of(), '\'', '\\', '#', List.of("NA"), null);
        assertThat(shown(read("# id|name\nid|name\n1|a\\|b\\\\\n# x\n2|'it\\'s'\n3|NA\n4|a\\\nb\n", format, PEOPLE)))
                .containsExactly("{id=1, name=a|b\\}", "{id=2, name=it's}", "{id=3}", "{id=4, name=a\nb}");
    }

    @Test
    void quotesCanBeOrdinaryText() throws IOException {
        FileFormat format = new FileFormat(null, null, true, List.of(), null, null, null, List.of(), null);
        assertThat(shown(read("id\tname\n1\t\"Big\" Al\n2\t\"\ud83c\udfff\n", format, PEOPLE)))
                .containsExactly("{id=1, name=\"Big\" Al}", "{id=2, name=\"\ud83c\udfff}");
    }

    @Test
    void endlessRowsAreRefused() {
        assertThatThrownBy(() -> read("a.csv", Reading.endless("id,name\n1,\"", 'x'), FileFormat.DEFAULT, PEOPLE))
                .hasMessage("line 2: a record has more than 8000000 characters, or a quote is never closed");
        assertThatThrownBy(() -> read("a.csv", Reading.endless("id,name\n1,", ','), FileFormat.DEFAULT, PEOPLE))
                .hasMessage("line 2: a row has more than 20000 cells");
    }

    @Property(seed = "1", tries = 300)
    void anyCellsSurviveQuoting(@ForAll("cells") List<String> cells, @ForAll("delimiters") String delimiter)
            throws IOException {
        String rows = cells.stream()
                .map(cell -> "1" + delimiter + '"' + cell.replace("\"", "\"\"") + "\"\n")
                .collect(Collectors.joining());
        byte[] bytes = ("id" + delimiter + "name\n" + rows).getBytes(StandardCharsets.UTF_8);
        assertThat(read("a.csv", Reading.trickling(bytes, 3), FileFormat.DEFAULT, PEOPLE))
                .extracting(record -> record.fields().get("name"))
                .isEqualTo(cells);
    }

    @Property(seed = "2", tries = 300)
    void anyTextIsReadOrRefusedWithItsLine(@ForAll("cells") List<String> pieces) {
        try {
            assertThat(read(String.join("", pieces), FileFormat.DEFAULT, ExpectedColumns.ANY))
                    .allMatch(record -> !record.fields().toMap().isEmpty());
        } catch (IOException e) {
            assertThat(e.getMessage()).matches("line \\d+: a quote .*");
        }
    }

    @Provide
    Arbitrary<List<String>> cells() {
        return Reading.awkwardText().list().ofMaxSize(8);
    }

    @Provide
    Arbitrary<String> delimiters() {
        return Arbitraries.of(",", ";", "\t", "|");
    }

    private static FileFormat byPosition(boolean header, String... columns) {
        return new FileFormat(null, null, header, List.of(columns), '"', null, null, List.of(), null);
    }
}
