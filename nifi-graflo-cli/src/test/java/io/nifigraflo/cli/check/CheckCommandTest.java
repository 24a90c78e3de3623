package io.nifigraflo.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Main;
import io.nifigraflo.cli.console.ExitStatus;
import io.nifigraflo.cli.input.Input;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: g}
              graph:
                vertex_config:
                  vertices:
                    - {name: person, identity: [id], properties: [id, {name: age, type: INT}, email]}
                    - {name: town, identity: [id], properties: [id, name]}
                edge_config:
                  edges: [{source: person, target: town, relation: lives_in, properties: [since]}]
            ingestion_model:
              resources:
                - {name: things, pipeline: [{type_field: type}]}
                - name: homes
                  pipeline: [{vertex: person, from: {id: who}}, {vertex: town, from: {id: where}}]
            """;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private int check(String manifest, String... files) throws IOException {
        Stream<String> command =
                Stream.of("check", file("manifest.yaml", manifest).toString());
        return Main.run(out, err, Stream.concat(command, Stream.of(files)).toArray(String[]::new));
    }

    @Test
    void reportsCountsGapsAndFaults() throws IOException {
        Path things = file("things.csv", """
                type,id,age,e-mail
                person,1,30,a
                person,1,31,a
                Persn,2,40,b
                person,3,old,c
                Persn,4,50,d
                """);
        Path homes = file("homes.csv", "who,where\n1,x\n9,x\n");
        assertThat(check(MANIFEST, "things=" + things, "homes=" + homes)).isEqualTo(ExitStatus.SOME_REJECTED);
        assertThat(out.toString()).isEqualToNormalizingNewlines("""
                The manifest is valid.

                File        resource  records  mapped  filtered  unmatched  rejected
                things.csv  things          5       2         0          2         1
                homes.csv   homes           2       2         0          0         0

                            given  distinct
                Vertices        6         3
                  person        4         2
                  town          2         1
                Edges           2         2
                  lives_in      2         2

                Vertices that edges point at, but no record describes:
                  person: 1, such as "9"
                  town: 1, such as "x"

                Properties that get different values for one vertex, of which the last stays:
                  person "age": 1 time; "1" gets "30" and then "31"

                Unused columns:
                  things.csv: "e-mail"

                Declared properties that are never filled:
                  person: "email"
                  person -lives_in-> town: "since"

                Faults in things.csv (things):
                  rejected: 1 record has a bad value in "age" (record 4): "old" is not a number
                  unmatched: 2 records have the unknown type "Persn" (first: record 3); did you mean "person"?
                """);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("manifest.yaml", "things.csv", "homes.csv");
    }

    @Test
    void anIdThatIsSpelledInTwoWaysShowsInEitherOrderOfFiles() throws IOException {
        Path things = file("things.csv", "type,id,age\nperson,1,30\nperson,2,40\nperson,2,40\n");
        Path homes = file("homes.csv", "who,where\n2,x\n1.0,x\n");
        assertThat(check(MANIFEST, "homes=" + homes, "things=" + things)).isEqualTo(ExitStatus.OK);
        assertThat(out.toString()).contains("person: 1, such as \"1.0\"").doesNotContain("different values");
    }

    @Test
    void filesThatGiveNothingAreNamed() throws IOException {
        String filtered = MANIFEST.replace("{name: things,", "{name: things, filters: [['==', open, state]],");
        Path things = file("things.csv", "type,id,state\nperson,1,Open\n");
        Path homes = file("homes.csv", "who,where\n");
        assertThat(check(filtered, "things=" + things, "homes=" + homes)).isEqualTo(ExitStatus.OK);
        assertThat(out.toString())
                .contains(
                        "things.csv (things): filters remove every record; the first has \"state\" = \"Open\"",
                        "homes.csv (homes): it has no records");
    }

    @Test
    void withoutFilesOnlyTheManifestIsChecked() throws IOException {
        assertThat(check(MANIFEST)).isEqualTo(ExitStatus.OK);
        assertThat(out.toString()).contains("The manifest is valid.", "RESOURCE=FILE");
    }

    @Test
    void anInvalidManifestListsAllItsProblems() throws IOException {
        assertThat(check(MANIFEST.replace("vertex: town", "vertex: twon").replace("INT", "INTT")))
                .isEqualTo(ExitStatus.FAILURE);
        assertThat(err.toString()).contains("line 6:", "did you mean \"INT\"?", "line 14:", "did you mean \"town\"?");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void anUnreadableFileFailsButTheOthersAreTried() throws IOException {
        Path wrong = file("wrong.csv", "colour,size\nred,1\n");
        Path homes = file("homes.csv", "who,where\n1,x\n");
        assertThat(check(MANIFEST, "things=" + wrong, "homes=" + homes)).isEqualTo(ExitStatus.FAILURE);
        assertThat(err.toString()).contains("wrong.csv", "type", "colour");
        assertThat(out.toString()).containsPattern("lives_in +1 +1");
    }

    @Test
    void aReadingThatIsVoidOrBreaksOffIsNotCounted() throws IOException {
        Path homes = file("homes.csv", "who,where\n1,x\n");
        Path lateMark = file("late.csv", "type,id,age\nperson,1,2.000\nperson,2,\"3,0\"\nperson,3,4\n");
        Path cut = file("cut.csv", "type,id\nperson,8\nperson,9\nperson,\"10");
        assertThat(check(MANIFEST, "homes=" + homes, "things=" + lateMark, "things=" + cut))
                .isEqualTo(ExitStatus.FAILURE);
        assertThat(err.toString()).containsOnlyOnce("cut.csv");
        assertThat(out.toString())
                .containsPattern("person +4 +3")
                .containsPattern("lives_in +1 +1")
                .doesNotContain("Faults");
    }

    @Test
    void mendedRejectsAreReadAsJsonLinesAndKeepTheirNumbers() throws IOException {
        String bound =
                MANIFEST + "bindings: {connectors: [{resource_name: things, regex: 'csv$', format: {type: csv}}]}";
        Path rejects = file("things.csv.rejected.jsonl", """
                {"type":"person","id":"3","age":"33","_record":4,"_reason":"x"}
                {"type":"person","id":"5","age":"young","_record":17,"_reason":"x"}
                """);
        assertThat(check(bound, rejects.toString())).isEqualTo(ExitStatus.SOME_REJECTED);
        assertThat(out.toString()).contains("(record 17)").doesNotContain("Unused columns");
    }

    @Test
    void pastItsMemoryItCountsRecordsOnly() throws Exception {
        Mapping mapping = Mapping.compile(Manifests.parse(MANIFEST));
        Census census = new Census(mapping, 100);
        Path homes = file("homes.csv", "who,where\n1,x\n2,y\n3,z\n");
        Trial trial = new Trial(mapping, new Input("homes", homes, null, "."));
        trial.map(census);
        new Report(List.of(trial), census, new PrintWriter(out)).print();
        assertThat(out.toString())
                .containsPattern("(?m)^Vertices +6$")
                .contains("too many to count")
                .doesNotContain("no record describes");
    }
}
