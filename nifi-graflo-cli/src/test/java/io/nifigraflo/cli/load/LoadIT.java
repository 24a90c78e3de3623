package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real engine and NARs, into the embedded store. */
class LoadIT {
    private static final String KNOWN = "MATCH (a)-[:knows]->(b) RETURN a.name + '>' + b.name AS x ORDER BY x";

    private Workspace work;

    @BeforeEach
    void writeFiles(@TempDir Path folder) throws IOException {
        work = Workspace.onEngine(folder);
        work.write("people.csv", "id,name,age\n007,Ada,36\n7,Bo,\n");
        work.write("links.csv", "a,b,relation\n007,7,knows\n");
    }

    @Test
    void followsTheBindingsAndEndsWithCounts() {
        Cli.Result load = work.load().expect(0);

        assertThat(load.err()).isEmpty();
        assertThat(load.out()).isEqualTo("""
                Records read: 3 (3 mapped)

                          written  in the graph
                Vertices        2             2
                  person        2             2
                Edges           1             1
                  knows         1             1

                Graph: %s
                """.formatted(work.graph()));
        assertThat(work.rejects()).doesNotExist();
        assertThat(Cli.run("export", work.graph()).expect(0).out()).isEqualTo("""
                {
                  "vertices": {
                    "person": [
                      {"id":"007","age":36,"name":"Ada"},
                      {"id":"7","name":"Bo"}
                    ]
                  },
                  "edges": [
                    {"source":"person","source_id":{"id":"007"},"relation":"knows",\
                "target":"person","target_id":{"id":"7"},"properties":{}}
                  ]
                }
                """);
    }

    @Test
    void filesWithoutRowsGiveAnEmptyGraph() throws IOException {
        work.write("people.csv", "id,name,age\n");
        work.write("links.csv", "");

        work.load().expect(0);

        JsonNode graph = Cli.run("export", work.graph()).expect(0).json();
        assertThat(graph.get("vertices")).isEmpty();
        assertThat(graph.get("edges")).isEmpty();
    }

    @Test
    void ofTwoValuesTheLaterFileWins() throws IOException {
        work.write("people2.csv", "id,name\n7,Boris\n");

        work.load().expect(0);

        assertThat(work.ask(KNOWN)).containsExactly("Ada>Boris");
    }

    @Test
    void waitingEdgesAreHeldUntilTheLastFileIsIn() throws IOException {
        Path links = work.write("links.csv", "a,b,relation\n007,7,knows\n007,nobody,knows\n");

        JsonNode report = work.load(links, work.folder().resolve("people.csv"), "--missing-endpoint", "wait", "--json")
                .expect(3)
                .json();

        assertThat(report.get("refused").asInt()).isEqualTo(1);
        assertThat(report.at("/written/edges/knows").asInt()).isEqualTo(1);
        assertThat(report.at("/graph/vertices/person").asInt()).isEqualTo(2);
        assertThat(work.ask(KNOWN)).containsExactly("Ada>Bo");
        assertThat(work.rejects().resolve("links.csv.refused.jsonl"))
                .content()
                .contains("nobody", "_reason")
                .hasLineCount(1);
    }

    @Test
    void anUnreadableFileFailsTheLoadButNotTheOtherFiles() throws IOException {
        work.write("people-old.csv", "number,name\n1,Cy\n");

        Cli.Result load = work.load().expect(1);

        assertThat(load.err()).contains("people-old.csv", "number");
        assertThat(work.ask(KNOWN)).containsExactly("Ada>Bo");
    }

    @Test
    void textThatNifiWouldEvaluateStaysText(@TempDir Path parent) throws IOException {
        Workspace odd = Workspace.onEngine(parent.resolve("a b #{Manifest} ${user.dir} $${x}"));
        odd.write("manifest.yaml", "# #{Manifest} ${oops\n" + Workspace.MANIFEST);
        odd.write("people #{x} ${y}.csv", "id,name,age\n1,${name},\n2,#{name},old\n");

        Cli.Result load = odd.load().expect(3);

        assertThat(load.err()).contains("warning: no file in", "links");
        assertThat(odd.ask("MATCH (p:person) RETURN p.name AS x")).containsExactly("${name}");
        assertThat(odd.rejects().resolve("people #{x} ${y}.csv.rejected.jsonl")).exists();
        assertThat(parent.toFile().list()).hasSize(1);
    }

    @Test
    void aFolderOfOtherFilesIsNoTarget() {
        assertThat(work.loadTo(work.folder()).expect(1).err()).contains("new or empty folder");
    }
}
