package io.nifigraflo.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.manifest.FileBinding;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.read.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertGraphScopeTest {
    static final String SCHEMA = """
            name: harbour
            schema:
              vertex_types:
                - type_name: ship
                  primary_keys: [id]
                  properties:
                    - {property_name: name, property_type: {string: {long_text: }}}
                    - {property_name: id, property_type: {primitive_type: DT_SIGNED_INT64}}
                    - {property_name: built, property_type: {temporal: {timestamp: ""}}}
              edge_types:
                - type_name: tows
                  vertex_type_pair_relations: [{source_vertex: ship, destination_vertex: ship}]
                  properties:
                    - {property_name: id, property_type: {primitive_type: DT_DOUBLE}}
            """;
    private static final String SHIPS = "vertex_mappings: [{type_name: ship, inputs: [ships.csv]}]";
    private static final String TOWS = "edge_mappings: [{inputs: [tows.csv], "
            + "type_triplet: {edge: tows, source_vertex: ship, destination_vertex: ship}, %s}]";

    @TempDir
    Path folder;

    @BeforeEach
    void writeData() throws IOException {
        Files.writeString(folder.resolve("ships.csv"), "\ufeffname|id|built|name|flag\nGull|1|0|x|y\n");
        Files.writeString(folder.resolve("tows.csv"), "miles|ship.id|ship.id\n2.5|1|2\n");
    }

    @Test
    void byDefaultColumnsFollowThePropertiesAndBarsSeparateThemUnquoted() throws Exception {
        FileBinding binding = convert(SHIPS).manifest().bindings().getFirst();

        assertThat(binding.format().columns()).containsExactly("name", "id", "built", "unused_3", "unused_4");
        assertThat(binding.format().delimiter()).isEqualTo('|');
        assertThat(binding.format().header()).isTrue();
        assertThat(binding.format().quote()).isNull();
        assertThat(binding.folder()).isEqualTo(folder.toString());
    }

    @Test
    void carriesEveryCsvOption() throws Exception {
        Files.writeString(folder.resolve("ships.csv"), "'a\tb'\t1\\\t2\tNULL\n");

        Converted converted = convert("""
                loading_config:
                  format:
                    metadata: {delimiter: '\\t', header_row: false, quoting: true, quote_char: "'", escaping: true,
                               null_values: [NULL, "", "-"], block_size: 4MB}
                """ + SHIPS);

        FileFormat format = converted.manifest().bindings().getFirst().format();
        assertThat(format)
                .isEqualTo(new FileFormat(
                        FileFormat.Type.CSV,
                        '\t',
                        false,
                        List.of("name", "id", "built"),
                        '\'',
                        '\\',
                        null,
                        List.of("NULL", "-"),
                        '.'));
        assertThat(converted.err()).isEmpty();
    }

    @Test
    void anEndsIndexWinsOverItsNameAndPropertiesTakeTheOtherColumns() throws Exception {
        assertThat(convert(TOWS.formatted("""
                                source_vertex_mappings: [{column: {index: 2, name: id}}],
                                  destination_vertex_mappings: [{column: {index: 1, name: id}}]""")).columns()).containsExactly("id", "target", "source");
    }

    @Test
    void aNameAloneIsLookedUpInTheHeader() throws Exception {
        assertThat(convert(ships("{name: flag}")).columns())
                .containsExactly("unused_0", "id", "unused_2", "unused_3", "name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {index: 2, name: flag} | is "built", not "flag"
            {name: name}           | several columns "name"; give the index
            {name: flg}            | did you mean "flag"?
            {index: 7}             | index 7
            {index: -1}            | column.index: must be a column's index
            """)
    void aColumnThatDoesNotFitTheHeaderIsAnError(String column, String message) throws Exception {
        assertThat(convert(ships(column)).refusal()).contains("import.yaml, line 1: vertex_mappings[0]", message);
    }

    @Test
    void allFaultyMappingsAreReportedAtOnce() throws Exception {
        assertThat(convert("""
                                vertex_mappings:
                                  - {type_name: shp, inputs: [ships.csv]}
                                  - {type_name: ship, inputs: ["s3://bucket/ships.csv"]}
                                  - {type_name: ship, inputs: [ships.csv], column_mappings: [{property: name}]}
                                """).refusal())
                .contains("line 2", "did you mean \"ship\"?", "line 3", "remote source", "line 4", "primary key");
    }

    @Test
    void theLocationMayBeAnUploadAndIsTheBaseOfSeveralInputs() throws Exception {
        Converted converted = convert("""
                loading_config: {data_source: {location: "@/nowhere/fleet"}}
                vertex_mappings: [{type_name: ship, inputs: [a (1).csv, "@old/b.csv"]}]""");

        List<FileBinding> bindings = converted.manifest().bindings();
        assertThat(bindings).extracting(FileBinding::folder).containsExactly("/nowhere/fleet", "/nowhere/fleet/old");
        assertThat("a (1).csv").matches(bindings.getFirst().regex());
        assertThat(converted.err()).contains("warning", "no b.csv");
    }

    @Test
    void underDataAnAbsentFileIsAWarningAndStaysUnbound() throws Exception {
        Files.delete(folder.resolve("ships.csv"));

        Converted converted = convert(SHIPS + "\n" + TOWS.formatted(""), "--data", folder);

        assertThat(converted.manifest().resources()).hasSize(2);
        assertThat(converted.manifest().bindings())
                .extracting(FileBinding::resource)
                .containsExactly("ship_tows_ship");
        assertThat(converted.err()).contains("no ships.csv", "unbound");
        assertThat(Manifests.parse(converted.out().replace("\n#   ", "\n    ")).bindings())
                .hasSize(2);
    }

    @Test
    void underDataTwoPathsAreNeverReadFromOneFile() throws Exception {
        String mapping = "vertex_mappings: [{type_name: ship, inputs: [/a/ships.csv, /b/ships.csv]}]";
        assertThat(convert(mapping, "--data", folder).refusal()).contains("both /a/ships.csv and /b/ships.csv");

        Files.copy(
                folder.resolve("ships.csv"),
                Files.createDirectory(folder.resolve("b")).resolve("ships.csv"));

        assertThat(convert(mapping, "--data", folder).manifest().bindings())
                .extracting(FileBinding::folder)
                .containsExactly(folder.toString(), folder.resolve("b").toString());
    }

    @Test
    void anOdpsSourceReadsByNameAndHasNoBinding() throws Exception {
        Converted converted =
                convert("loading_config: {data_source: {scheme: odps}}\n" + ships("{index: 9, name: title}"));

        assertThat(converted.manifest().bindings()).isEmpty();
        assertThat(converted.out()).contains("from: {id: id, name: title}");
    }

    @Test
    void namesThatAManifestForbidsAreReplacedWithANotice() throws Exception {
        String schema = SCHEMA.replace("ship", "帆船 1").replace("property_name: name", "property_name: _type");
        Files.writeString(folder.resolve("graph.yaml"), schema);
        Path mapping = Files.writeString(folder.resolve("import.yaml"), SHIPS.replace("ship,", "帆船 1,"));

        Converted converted = Converted.by("graphscope", folder.resolve("graph.yaml"), mapping);

        Manifest manifest = converted.manifest();
        assertThat(manifest.resources().getFirst().name()).isEqualTo("帆船_1");
        assertThat(converted.out()).contains("vertex_storage_names");
        assertThat(converted.err()).contains("\"_type\"", "\"original_type\"");
    }

    @ParameterizedTest
    @CsvSource({"Dry Dock, Dry-Dock", "Café Bar, Caf-Bar", "a_b_edges, a-b-edges", "9 lives, type-9-lives"})
    void storageNamesStayAsTheyWereReleased(String type, String stored) throws Exception {
        Path schema = Files.writeString(folder.resolve("graph.yaml"), SCHEMA.replace("ship", type));
        Path mapping = Files.writeString(folder.resolve("import.yaml"), SHIPS.replace("ship,", type + ","));

        assertThat(Converted.by("graphscope", schema, mapping).out()).contains(type + ": " + stored + "\n");
    }

    private static String ships(String nameColumn) {
        return "vertex_mappings: [{type_name: ship, inputs: [ships.csv], column_mappings: [{property: id}, {column: "
                + nameColumn + ", property: name}]}]";
    }

    private Converted convert(String mapping, Object... options) throws IOException {
        Path schema = Files.writeString(folder.resolve("graph.yaml"), SCHEMA);
        Path file = Files.writeString(folder.resolve("import.yaml"), mapping);
        return Converted.by(Stream.concat(Stream.of("graphscope", schema, file), Stream.of(options))
                .toArray());
    }
}
