package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.csv.CSVReader;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.provenance.ProvenanceEventRecord;
import org.apache.nifi.provenance.ProvenanceEventType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteVertexByTypeTest {
    private final Stage route = Stage.vertices(Fleet.MANIFEST);

    @Test
    void emitsOneFlowFileForEachType() {
        route.feed("objects.csv", Fleet.OBJECTS).run().withoutFaults();

        assertThat(route.lines("entity"))
                .containsExactly(
                        "{'_type':'person','_key':'007','id':'007','name':'Ada','age':41}",
                        "{'_type':'person','_key':'7','id':'7','name':'Bo'}",
                        "{'_type':'vehicle','_key':'5','id':'5','name':'Van'}",
                        "{'_type':'building','_key':'9','id':'9','name':'Mill'}");
        assertThat(route.out("entity")).hasSize(3);
        assertThat(route.out("entity").getFirst().getAttributes())
                .containsAllEntriesOf(Map.of(
                        "graph.kind", "vertex",
                        "graph.type", "person",
                        "record.count", "2",
                        "mime.type", "application/x-ndjson",
                        "graflo.resource", "objects",
                        "graflo.source", "objects.csv"));
        route.only("original").assertContentEquals(Fleet.OBJECTS);
        assertThat(route.bulletins()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            objects.tsv   | text/plain           | type\\tid\\nperson\\t007
            objects.json  | text/plain           | [{"type":"person","id":"007"}]
            objects.jsonl | text/plain           | {"type":"person","id":"007"}
            objects.csv   | application/json     | {"type":"person","id":"007"}
            objects.json  | text/csv             | type,id\\nperson,007
            """)
    void picksTheFormatByMimeTypeOrName(String filename, String mimeType, String content) {
        route.feed(content.translateEscapes(), Map.of("filename", filename, "mime.type", mimeType))
                .run();

        assertThat(route.withoutFaults().lines("entity")).containsExactly("{'_type':'person','_key':'007','id':'007'}");
    }

    @Test
    void accountsForEveryRecord() {
        route.feed("objects.csv", Fleet.OBJECTS + "Persn,1,Cy,\nperson,2,Di,old\nvehicle,,Bus,\nvehicle,3,scrapped,\n")
                .run();

        assertThat(route.only("original").getAttributes())
                .containsAllEntriesOf(Map.of(
                        "graflo.records", "8",
                        "graflo.mapped", "4",
                        "graflo.filtered", "1",
                        "graflo.unmatched", "1",
                        "graflo.rejected", "2"));
        assertThat(Stream.of(
                        "Records mapped",
                        "Records filtered",
                        "Records unmatched",
                        "Records rejected",
                        "Vertices: person"))
                .extracting(route.runner()::getCounterValue)
                .containsExactly(4L, 1L, 1L, 2L, 2L);
        assertThat(route.lines("unmatched"))
                .singleElement()
                .asString()
                .startsWith("{'type':'Persn','id':'1','name':'Cy','age':'','_record':5,'_reason':");
        assertThat(route.values("rejected", "_record")).containsExactly(6L, 7L);
    }

    @Test
    void sumsUpAFlowFilesFaultsInOneBulletin() {
        route.feed("objects.csv", Fleet.table("type,id,age", 2408, i -> i % 2 == 0 ? "Persn,1," : "person,1,x" + i))
                .run();

        assertThat(route.bulletins())
                .singleElement()
                .asString()
                .contains(
                        "objects.csv",
                        "1,204 records have the unknown type \"Persn\" (first: record 1); did you mean \"person\"?",
                        "1,204 records have a bad value in \"age\" (first: record 2)");
    }

    @Test
    void countlessKindsOfFaultGiveAShortBulletin() {
        route.feed("objects.csv", Fleet.table("type,id", 20_000, i -> "type" + i + ",1"))
                .run();

        route.only("unmatched").assertAttributeEquals("record.count", "20000");
        assertThat(route.bulletins()).singleElement().asString().hasSizeLessThan(2000);
    }

    @Test
    void reportsLineageForEachType() {
        route.feed("objects.csv", Fleet.OBJECTS).run();

        List<ProvenanceEventRecord> events = route.runner().getProvenanceEvents();
        assertThat(events).anyMatch(event -> event.getEventType() == ProvenanceEventType.FORK);
        assertThat(events)
                .filteredOn(event -> event.getEventType() == ProvenanceEventType.ROUTE)
                .extracting(ProvenanceEventRecord::getDetails)
                .containsExactlyInAnyOrder("Vertices: person (2)", "Vertices: vehicle (1)", "Vertices: building (1)");
    }

    @Test
    void aBranchTakesItsTypesUntilItIsRemoved() {
        route.set("assets", "vehicle, Building")
                .feed("objects.csv", Fleet.OBJECTS)
                .run();

        assertThat(route.values("assets", "_type")).containsExactly("vehicle", "building");
        assertThat(route.values("entity", "_type")).containsOnly("person");

        route.runner().removeProperty("assets");
        assertThat(route.runner().getProcessor().getRelationships())
                .extracting(Relationship::getName)
                .containsExactlyInAnyOrder("entity", "unmatched", "rejected", "failure", "original");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            more     | buildng          | did you mean "building"
            more     | person, vehicle  | already goes to
            entity   | person           | built-in relationship
            Resource | object           | did you mean "objects"
            Manifest | schema: {nme: x} | line 1
            Manifest | conf/fleet.yaml  | file
            """)
    void validationNamesTheMistake(String property, String value, String message) {
        route.set("assets", "vehicle").set(property, value);

        assertThat(route.validationErrors())
                .anySatisfy(error -> assertThat(error).contains(message));
    }

    @Test
    void readsTheManifestFromAFile(@TempDir Path folder) throws IOException {
        Path manifest = Files.writeString(folder.resolve("fleet.yaml"), Fleet.MANIFEST.replace("scrapped", "zerstört"));

        route.set("Manifest", manifest.toString())
                .feed("objects.csv", "type,id,name\nvehicle,1,zerstört")
                .run();

        route.only("original").assertAttributeEquals("graflo.filtered", "1");
    }

    @Test
    void thePropertyBeatsTheAttributeWhichBeatsTheBindings() {
        String row = "type,id,text,plate\nperson,1,hello,5";
        route.set("Resource", "${wanted}")
                .feed(row, Map.of("filename", "objects.csv", "graflo.resource", "notes", "wanted", "owners"))
                .feed(row, Map.of("filename", "objects.csv", "graflo.resource", "notes"))
                .feed("objects.csv", row)
                .run();

        assertThat(route.out("entity"))
                .extracting(flowFile -> flowFile.getAttribute("graflo.resource"))
                .containsExactly("owners", "owners", "notes", "objects");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other.csv   | type,id\\nperson,1 | no binding matches "other.csv". Set Resource, or the attribute graflo.resource, to one of: objects, relations
            objects.csv | kind,id\\nperson,1 | "kind"
            """)
    void failsOnceWhenTheFileDoesNotFit(String filename, String content, String reason) {
        route.feed(filename, content.translateEscapes()).run();

        assertThat(route.reason("failure")).contains(reason);
        assertThat(route.bulletins()).hasSize(1);
    }

    @Test
    void aFailureWithdrawsPartialOutputs() {
        String cut = "[{\"type\":\"person\",\"id\":1},{\"type\":\"persn\",\"id\":2},{\"type\":\"person\"},{\"ty";
        route.feed("objects.json", cut).run();

        route.only("failure").assertContentEquals(cut);
        assertThat(route.out("entity", "unmatched", "rejected", "original")).isEmpty();
        assertThat(route.runner().getCounterValue("Vertices: person")).isNull();
    }

    @Test
    void aFailedFlowFileLosesItsReasonOnceItIsMapped() {
        route.feed("other.csv", Fleet.OBJECTS).run();
        route.set("Resource", "objects").feed(route.out("failure")).run();

        route.only("original").assertAttributeNotExists("graflo.reason");
    }

    @Test
    void marksAVertexThatIsOnlyAnEdgesEnd() {
        route.feed("owners.csv", "id,name,plate\n1,Ada,5").run();

        assertThat(route.lines("entity"))
                .containsExactly(
                        "{'_type':'person','_key':'1','id':'1','name':'Ada'}",
                        "{'_type':'vehicle','_key':'5','_reference':true,'id':'5'}");
    }

    @Test
    void blankIdsFollowTheSourceIdentity() {
        route.set("Source Identity", "${offset}");
        for (String[] origin : new String[][] {{"notes1.txt", "10"}, {"notes2.txt", "10"}, {"notes1.txt", "11"}}) {
            route.feed("text\nsame\nsame", Map.of("filename", origin[0], "offset", origin[1]));
        }
        List<Object> keys = route.run().values("entity", "_key");

        assertThat(keys.subList(0, 2)).isEqualTo(keys.subList(2, 4));
        assertThat(keys.subList(2, 6)).doesNotHaveDuplicates();
    }

    @Test
    void thePartsOfASplitFileGiveDistinctBlankIds() {
        for (String part : List.of("0", "1")) {
            route.feed("text\nsame", Map.of("filename", "notes.txt", "fragment.index", part));
        }

        assertThat(route.run().values("entity", "_key")).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aMissingColumnFailsTheFileThroughCsvReaderToo() {
        route.use("Record Reader", new CSVReader(), Map.of("schema-access-strategy", "csv-header-derived"));
        route.feed("objects.csv", "sort,id\nship,1").run();

        assertThat(route.reason("failure")).contains("is missing; the columns found are \"sort\", \"id\"");
    }

    @Test
    void anEmptySourceIdentityIsAFailure() {
        route.set("Source Identity", "${offset}")
                .feed("notes.txt", "text\nhello")
                .run();

        assertThat(route.reason("failure")).contains("Source Identity");
    }

    @Test
    void verifyWarnsOfEdgesThatItLeavesOut() {
        assertThat(route.set("Resource", "objects").verify())
                .hasSize(3)
                .allMatch(step -> step.startsWith("SUCCESSFUL"));
        assertThat(route.set("Resource", "owners").verify().getLast()).contains("SKIPPED", "owners also builds edges");
        assertThat(route.set("Resource", "nothing").verify().getLast()).startsWith("FAILED Find the resources");
        assertThat(route.set("Manifest", "schema: {}").verify())
                .singleElement()
                .asString()
                .startsWith("FAILED Read the manifest");
    }
}
