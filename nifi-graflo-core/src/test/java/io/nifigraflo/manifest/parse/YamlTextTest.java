package io.nifigraflo.manifest.parse;

import static io.nifigraflo.manifest.parse.Samples.onlyProblem;
import static io.nifigraflo.manifest.parse.Samples.parse;
import static io.nifigraflo.manifest.parse.Samples.problems;
import static io.nifigraflo.manifest.parse.Samples.steps;
import static io.nifigraflo.manifest.parse.Samples.withSteps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.manifest.Step;
import io.nifigraflo.yaml.Problem;
import io.nifigraflo.yaml.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTextTest {
    private static final String CLEAN = """
            schema:
              metadata: {name: g}
              graph:
                vertex_config:
                  vertices:
                    - name: person
                      identity: [id]
            """;

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws Exception {
        byte[] saved = ("\ufeff" + CLEAN.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8);
        assertThat(Manifests.read(new ByteArrayInputStream(saved))).isEqualTo(parse(CLEAN));
    }

    @Test
    void documentMarkersChangeNothing() {
        assertThat(parse("---\n" + CLEAN + "---\n")).isEqualTo(parse(CLEAN));
    }

    @Test
    void bytesThatAreNotUtf8NameTheirLine() {
        byte[] saved = CLEAN.replace("person", "caf\u00e9").getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Manifests.read(new ByteArrayInputStream(saved)))
                .hasMessageStartingWith("line 6: the text is not valid UTF-8");
    }

    @Test
    void allMistakesAreListedInOrderWithLineAndPath() {
        String yaml = CLEAN.replace("identity", "identty") + """
                ingestion_model:
                  resources:
                    - name: people
                      fail_fast: maybe
                      pipeline:
                        - vertex: persn
                """;
        assertThatThrownBy(() -> Manifests.parse(yaml)).hasMessage("""
                line 7: schema.graph.vertex_config.vertices[0].identty: unknown key "identty" in a vertex type; \
                did you mean "identity"?
                line 11: ingestion_model.resources[0].fail_fast: expected true or false, but found "maybe"
                line 13: ingestion_model.resources[0].pipeline[0].vertex: unknown vertex type "persn"; \
                did you mean "person"?""");
    }

    @Test
    void scalarsKeepTheirText() {
        Step.Router router = (Step.Router)
                steps("{type_field: on, type_map: {007: person, NO: town, 1.0: plot, null: town}, from: {y: 010}}")
                        .getFirst();
        assertThat(router.typeField()).isEqualTo("on");
        assertThat(router.typeMap().keySet()).containsExactly("007", "NO", "1.0", "null");
        assertThat(router.extraction().from()).isEqualTo(Map.of("y", "010"));
    }

    @Test
    void aliasesAndMergeKeysAreWrittenOut() {
        assertThat(steps("{type_field: a, <<: [&first {role: x, type_field: c}, {role: y, from: &f {id: i}}]},"
                        + " {<<: *first, role: z, from: *f}"))
                .isEqualTo(steps("{type_field: a, role: x, from: {id: i}}, {type_field: c, role: z, from: {id: i}}"));
    }

    @Test
    void aMistakeBehindAnAnchorIsListedOnce() {
        assertThat(onlyProblem(withSteps("{type_field: a, type_map: &m {P: persn}}, {type_field: b, type_map: *m}"))
                        .message())
                .contains("persn");
    }

    @Test
    void aRepeatedKeyNamesBothLines() {
        assertThat(onlyProblem(CLEAN + "          identity: [name]\n"))
                .hasToString("line 8: schema.graph.vertex_config.vertices[0]: the key \"identity\" is repeated;"
                        + " it is first on line 7");
    }

    @Test
    void aliasesCountTowardsTheSizeLimit() {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
        for (int i = 1; i < 60; i++) {
            yaml.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
        }
        assertThat(onlyProblem(yaml.toString()).message()).startsWith("with its aliases written out");
    }

    @Test
    void aliasesCountTowardsTheDepthLimit() {
        String open = "[".repeat(YamlReader.MAX_DEPTH - 10);
        String close = "]".repeat(YamlReader.MAX_DEPTH - 10);
        assertThat(onlyProblem("a: &a " + open + close + "\nb: " + open + "*a" + close))
                .hasToString("line 2: lists and maps nest deeper than the limit of 100");
        assertThat(onlyProblem("[".repeat(100_000)).message()).contains("nest deeper");
    }

    @Test
    void anEndlessStreamIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return '#';
            }
        };
        assertThatThrownBy(() -> Manifests.read(endless)).hasMessageContaining("longer than the limit");
        assertThat(onlyProblem("#".repeat(YamlReader.MAX_CHARACTERS + 1)).message())
                .contains("longer than the limit");
    }

    @Test
    void aHugeUnknownNameGetsAShortMessage() {
        String name = "t".repeat(200_000);
        String yaml = Samples.schema(
                "{name: &t " + name + ", identity: [id]}",
                "{source: *t, target: " + name + "x}",
                "vertex_storage_names: {*t : t}");
        assertThat(onlyProblem(yaml).toString()).contains("unknown vertex type").hasSizeLessThan(400);
    }

    @Test
    void theListOfProblemsIsBounded() {
        assertThat(problems(withSteps("{vertex: nobody}, ".repeat(5000))))
                .hasSize(101)
                .last()
                .extracting(Problem::message)
                .isEqualTo("there are more problems than these 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"conf/manifest.yml", "manifest.yaml", "C:\\flows\\graph", "/opt/my graph.yaml\n"})
    void aMistypedPathIsCalledOne(String text) {
        assertThat(onlyProblem(text).message()).contains("looks like the path of a file");
    }

    static Stream<Arguments> broken() {
        return Stream.of(
                Arguments.of("# nothing\n", "line 1: the manifest is empty"),
                Arguments.of("hello", "line 1: expected a map of keys and values, but found \"hello\""),
                Arguments.of("a:\n\tb: 1", "line 2: not valid YAML: a tab is used for indentation"),
                Arguments.of("a: [1,\nb: {", "line 2: not valid YAML"),
                Arguments.of("a: 1\nb: \"x\\.csv\"", "put text with backslashes in single quotes"),
                Arguments.of("a: 1\nb: \u0001", "line 2: not valid YAML: the character U+0001"),
                Arguments.of("a: &a [*a]", "the alias \"a\" has no anchor that ends before it"),
                Arguments.of("a: &a 1\nb: &a [*a]", "line 2: the alias \"a\" has no anchor that ends before it"),
                Arguments.of("a: !!python/object x", "the YAML tag \"!!python/object\" is not supported"),
                Arguments.of("{[a]: b}", "a key must be text"),
                Arguments.of("a:\n  - {b: c}: d\n  e: f", "line 2: a key must be text"),
                Arguments.of(CLEAN + "<<: 1", "<< takes a map"),
                Arguments.of("a: 1\n---\nb: 2", "line 3: a second YAML document"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void brokenTextSaysWhereAndWhy(String text, String expected) {
        assertThat(onlyProblem(text).toString()).contains(expected);
    }
}
