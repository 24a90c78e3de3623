package io.nifigraflo.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.manifest.FileBinding;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertNebulaTest {
    private static final String SOURCES = """
            client: {address: "graphd:9669", user: captain, password: open-sesame}
            manager:
              hooks:
                before:
                  - statements:
                      - |
                        CREATE USER mate WITH PASSWORD "open-sesame"; # CREATE TAG ghost();
                        CREATE TAG IF NOT EXISTS `ship`(name fixed_string(9) COMMENT "a, (b);", crew INT16 NOT NULL,);
                        CREATE TAG INDEX by_name ON ship(name);
                        CREATE TAG port(); %s
            sources:
              - %s
            """;
    private static final String SHIP = "{path: a.csv, tags: [{name: ship, %s}]}";
    private static final String CALLS = "{path: a.csv, edges: [{name: calls, dst: {id: {index: 1}}}]}";

    @TempDir
    Path folder;

    @Test
    void typesComeFromTheStatementsAndNoCredentialIsCopied() throws Exception {
        Converted converted = sources(
                "CREATE SPACE s(partition_num=1, vid_type = INT64);",
                SHIP.formatted("props: [{name: crew, index: 1}]"));

        assertThat(converted.columns()).containsExactly("vid", "crew", "...");
        assertThat(converted.out()).contains("{name: vid, type: INT}", "{name: crew, type: INT}", "- name: port");
        assertThat(converted.out() + converted.err()).doesNotContain("sesame", "captain", "graphd", "ghost", "by_name");
    }

    @Test
    void oddYamlInPartsThatAreNotReadStillConverts() throws Exception {
        Converted converted = convert("""
                client: {password: !open-sesame , user: {{ captain }}}
                sources:
                  - <<: {path: a.csv}
                    tags: [{name: ship}]
                    tags: [{name: port}]
                """);

        assertThat(converted.text()).contains("- name: ship").doesNotContain("- name: port");
        assertThat(converted.err())
                .contains("line 5: sources[0]: the key \"tags\" is repeated")
                .doesNotContain("sesame", "captain");
    }

    @Test
    void aSyntaxErrorDoesNotQuoteItsLine() throws Exception {
        assertThat(convert("client:\n  password: open-sesame: [\n").refusal())
                .contains("line 2: not valid YAML")
                .doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id: {function: hash}                          | tags[0].id: the id function "hash"
            mode: UPDATE                                  | tags[0].mode: the mode "UPDATE"
            mode: delete                                  | tags[0].mode: the mode "delete"
            id: {concatItems: ["0"]}                      | tags[0].id: the id reads no column
            props: [{name: a, type: blob}]                | props[0].type: unknown type "blob"
            filter: {expr: 'Record[0] contains "a"'}      | filter.expr: the filter cannot be carried over at "contains"
            filter: {expr: 'Record[0] == 1'}              | at "1"
            filter: {expr: 'Record[0] == Record[1]'}      | at "Record"
            filter: {expr: '(Record[0] == "a"'}           | at its end
            """)
    void whatCannotBeCarriedOverNamesItsPlace(String keys, String message) throws Exception {
        assertThat(sources("", SHIP.formatted(keys)).refusal()).contains("line 12: sources[0].tags[0]", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sources: [{s3: {bucket: b, accessKeySecret: open-sesame}}]      | sources[0].s3: a remote source
            files: [{path: "https://me:open-sesame@example.org/a.csv"}]     | files[0].path: a remote source
            files: [{path: a.csv, csv: {withLabel: true}}]                  | withLabel: rows labelled
            files: [{path: a.csv, limit: 3}]                                | files[0].limit
            files: [{path: a.csv, csv: {withHeader: true}, schema: {type: vertex}}] | which is absent
            sources: [{path: "*/a.csv"}]                                    | wildcard in a folder
            sources: [{path: a.csv, edges: [{name: calls}]}]                | --edge calls=SOURCE:TARGET
            sources: {path: a.csv}                                          | sources: must be a list
            sources: []                                                     | loads nothing
            graph: harbour                                                  | either files (3.x) or sources (4.x)
            """)
    void anUnusableConfigurationSaysWhy(String configuration, String message) throws Exception {
        assertThat(convert(configuration).refusal()).contains(message).doesNotContain("sesame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT VERTEX port() VALUES "a":()                      |                    | INSERT statement
            CREATE TAG log(at timestamp DEFAULT now())              |                    | DEFAULT of the property "at"
            CREATE TAG log(at int) TTL_DURATION = 9, TTL_COL = "at" |                    | time to live
            USE s                                                   | id: {prefix: x}    | id.prefix: this key is unknown
            USE s                                                   | prop: []           | did you mean "props"?
            USE s                                                   | props: [{name: a}] | column 0 is read
            """)
    void whatMayChangeTheGraphIsAWarningInTheManifestToo(String statement, String keys, String message)
            throws Exception {
        Converted converted = sources(statement, SHIP.formatted(keys == null ? "" : keys));

        assertThat(converted.err()).contains(message);
        assertThat(converted.out()).contains(message);
    }

    @Test
    void endsAreLookedUpAmongTheTagsUnlessGiven() throws Exception {
        assertThat(steps(sources("", CALLS)))
                .contains(new Step.Among(List.of("ship", "port"), Map.of("vid", "target"), "target"));
        assertThat(steps(sources("", CALLS, "--edge", "calls=ship:port")))
                .filteredOn(Step.Vertex.class::isInstance)
                .extracting("type")
                .containsExactly("ship", "port");
    }

    @Test
    void aWrongEdgeOptionIsRefused() throws Exception {
        assertThat(sources("", CALLS, "--edge", "call=ship:port").refusal()).contains("did you mean \"calls\"?");
        assertThat(sources("", CALLS, "--edge", "calls=ship:prt").refusal()).contains("did you mean \"port\"?");
        assertThat(sources("", CALLS, "--edge", "calls=ship").status()).isEqualTo(ExitStatus.WRONG_USAGE);
    }

    @Test
    void aGlobBecomesARegex() throws Exception {
        FileBinding binding = sources("", "{path: 'part-[0-9]?*.csv', tags: [{name: port}]}")
                .manifest()
                .bindings()
                .getFirst();

        assertThat(Stream.of(
                                "part-12.csv",
                                "part-123.csv",
                                "part-1.csv",
                                "part-ab.csv",
                                "old-part-12.csv",
                                "part-12_csv")
                        .filter(binding::matches))
                .containsExactly("part-12.csv", "part-123.csv");
    }

    @Test
    void theOlderLayoutNumbersPropertiesAcrossTagsAndAfterTheRank() throws Exception {
        Converted converted = convert("""
                files:
                  - path: a.csv
                    schema: {type: vertex, vertex: {tags: [{name: a, props: [{name: p}]}, {name: b, props: [{name: q}]}]}}
                  - path: b.csv
                    schema: {type: edge, edge: {name: e, withRanking: true, props: [{name: r}]}}
                """);

        assertThat(converted.manifest().bindings())
                .extracting(binding -> String.join(" ", binding.format().columns()))
                .containsExactly("vid p ...", "vid unused_1 q ...", "source target rank r ...");
        assertThat(converted.err()).contains("two vertices for each id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            :VID(hash+int),a.p | "hash"
            :LABEL,:VID,a.p    | never deletes
            id,a.p             | has no column :VID
            :VID,p             | names no tag
            """)
    void anUnusableHeaderSaysWhy(String header, String message) throws Exception {
        Files.writeString(folder.resolve("a.csv"), header);

        assertThat(convert("files: [{path: a.csv, csv: {withHeader: true}, schema: {type: vertex}}]")
                        .refusal())
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ldbc-snb/nebula/sf.yaml                                          |
            ldbc-snb/nebula/ldbc-snb.v3.yaml                                 |
            nebula-importer-examples/v3/example_with_working_dir.yaml        |
            nebula-importer-examples/v4/basic/basic.string.insert.v3.yaml    |
            nebula-importer-examples/v4/cases-string/cases.string.v3.yaml    |
            nebula-importer-examples/v3/example.yaml                         | line 391: files[17].path: a remote source
            nebula-importer-examples/v4/basic/basic.int.insert.v3.yaml       | "hash"
            nebula-importer-examples/v4/cases-int/cases.int.v3.yaml          | "hash"
            nebula-importer-examples/v4/basic/basic.int.update.v3.yaml       | "UPDATE"
            nebula-importer-examples/v4/basic/basic.string.update.v3.yaml    | "UPDATE"
            nebula-importer-examples/v4/basic/basic.int.delete.v3.yaml       | "DELETE"
            nebula-importer-examples/v4/basic/basic.string.delete.v3.yaml    | "DELETE"
            """)
    void eachPublishedExampleConvertsOrIsRefusedWithItsReason(String file, String reason) throws Exception {
        Converted converted = Converted.by("nebula", Cli.shared("data/" + file));

        if (reason == null) {
            assertThat(converted.manifest().bindings()).isNotEmpty();
        } else {
            assertThat(converted.refusal()).contains(reason);
        }
    }

    private static List<Step> steps(Converted converted) throws ManifestException {
        return converted.manifest().resources().getFirst().pipeline();
    }

    private Converted sources(String statements, String source, String... options) throws IOException {
        return convert(SOURCES.formatted(statements, source), options);
    }

    private Converted convert(String configuration, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("importer.yaml"), configuration);
        return Converted.by(
                Stream.concat(Stream.of("nebula", file), Stream.of(options)).toArray());
    }
}
