package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.draft.EvidenceDraftsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A draft that does not fit its own files is replaced by the next, or says so. */
class SelfCheckTest {
    @TempDir
    Path folder;

    @Test
    void aDraftForFilesTakesTheNextDaysToo() throws Exception {
        String manifest = Cli.run("draft", write("ships-2031.csv", "id,name\n1,Gull\n2,Tern\n"), "--feed", "files")
                .expect(0)
                .out();

        write("ships-2032.csv", "id,name\n3,Skua\n");

        assertThat(Drafted.load(folder, manifest).vertices()).hasSize(3).anyMatch(vertex -> vertex.contains("Skua"));
    }

    static Stream<Arguments> doubtfulFiles() {
        String ports = rows("id,name\n", 50, i -> i + ",Port " + i);
        return Stream.of(
                arguments(
                        "could fit by chance: ships.base (to ports)",
                        ports,
                        rows("id,base\n", 50, i -> "s" + i + "," + (i + 1) / 2 * 2)),
                arguments(
                        "may be references, but give no edge: ships.base (to ports)",
                        ports,
                        "id,base\na,2\nb,24\nc,49\n"),
                arguments("give bare vertices: ships.port_id (to ports)", ports, "id,port_id\na,2\nb,3\nc,99\n"),
                arguments("only two ends: ships.port_id (to ports)", ports, "source,target,port_id\na,b,2\n"),
                arguments(
                        "between these groups of tables: ports; ships",
                        "id,parent_id\n1,\n2,1\n",
                        "id,twin\nship-0001,ship-0002\nship-0002,\n"),
                arguments("may be plain properties: ships.type", ports, "id,type\na,tug\nb,ferry\n"),
                arguments(
                        "alike, but give two types: ports and ships",
                        "id,a,b,c,d\n1,x,x,x,x\n",
                        "id,a,b,c,d\n1,y,y,y,y\n"),
                arguments(
                        "repeat in later rows, which then give one vertex: ships.id",
                        ports,
                        rows("id,name\n", 6000, i -> "s" + i % 5500 + ",Ship " + i)));
    }

    @ParameterizedTest
    @MethodSource("doubtfulFiles")
    void aDoubtIsSaidAtTheTop(String doubt, String ports, String ships) throws IOException {
        Cli.Result draft = Cli.run("draft", write("ports.csv", ports), write("ships.csv", ships));

        assertThat(draft.expect(0).out().lines().takeWhile(line -> line.startsWith("#")))
                .anyMatch(line -> line.startsWith("# Warning: ") && line.contains(doubt));
    }

    @Test
    void aListOfObjectsThatGivesNoVerticesIsSaidAtTheTop() throws IOException {
        Path ships = write("ships.jsonl", "{\"id\":1,\"crew\":[{\"given\":\"Ann\",\"family\":\"Moss\"}]}");

        assertThat(Cli.run("draft", ships).err()).contains("are stored as they are: ships.crew.");
    }

    @Test
    void idsThatStartAnewInEachPartAreGivenUp() throws IOException {
        Cli.Result draft = Cli.run(
                "draft",
                write("calls-1.csv", rows("id,days\n", 9, i -> i + ",1")),
                write("calls-2.csv", rows("id,days\n", 9, i -> i + ",2")));

        assertThat(Drafted.load(folder, draft.expect(0).out()).vertices()).hasSize(18);
    }

    @Test
    void aFirstRowWithFewerWordsThanTheSecondIsNoTitle() throws IOException {
        Cli.Result draft = Cli.run(
                "draft", write("calls.csv", "71,2031-01-05,late,,5\n72,2031-01-06,late,Fog,6\n73,2031-01-07,due,,7\n"));

        assertThat(Drafted.load(folder, draft.expect(0).out()).vertices()).hasSize(3);
    }

    @Test
    void nestedIdsThatWouldMergeDifferentThingsAreGivenUp() throws IOException {
        Path file = write("ships.jsonl", rows("", 4, i -> """
                {"id":%1$d,"bow":{"part":{"id":%1$d,"name":"Fluke %1$d"}},"stern":{"part":{"id":%1$d,"name":"Helm %1$d"}}}""".formatted(i)));

        Cli.Result draft = Cli.run("draft", file).expect(0);

        assertThat(draft.err()).contains("stern is left a plain property", "rows that differ give one vertex");
        assertThat(Drafted.load(folder, draft.out()).vertices())
                .contains("part {id:2,name:Fluke 2}", "ships {id:2,stern:{part:{id:2,name:Helm 2}}}");
    }

    @Test
    void theOddRowThatRepeatsAnIdIsSaidAtTheTop() throws IOException {
        Cli.Result draft =
                Cli.run("draft", write("ships.csv", rows("id,name\n", 40, i -> i + ",Ship " + i) + "7,Gull\n"));

        assertThat(draft.out().lines().toList().get(1))
                .startsWith("# Warning: ships: rows that differ")
                .contains("\"Ship 7\" and then \"Gull\"");
        assertThat(draft.out()).contains("identity: [id]");
    }

    @Test
    void recordsThatDoNotLoadAreSaidAtTheTop() throws IOException {
        Cli.Result draft = Cli.run("draft", write("roads.csv", "source,target,km\na,b,1\nb,,2\n"));

        assertThat(draft.out()).contains("# Warning: roads: 1 of 2 records tried do not load");
        assertThat(draft.err()).contains("warning: roads: 1 of 2");
    }

    @Test
    void aFileThatCannotBeReadDoesNotStopTheOthers() throws IOException {
        Cli.Result draft = Cli.run(
                "draft",
                write("part-1.csv", "id,name\n1,Gull\n"),
                write("part-2.csv", rows("id,name\n", 99, i -> "s" + i + ",Tern") + "3,\"Skua\n"),
                write("broken.json", "[{\"id\":"),
                write("empty.csv", ""),
                folder.resolve("absent.csv"));

        assertThat(draft.expect(0).err()).contains("part-2.csv: ", "broken.json: ", "empty.csv", "absent.csv");
        assertThat(Drafted.load(folder, draft.out()).vertices())
                .singleElement()
                .asString()
                .endsWith("{id:1,name:Gull}");
    }

    @Test
    void aFileWithoutAHeaderLosesNoRow() throws IOException {
        Cli.Result draft = Cli.run("draft", write("ships.csv", "7,Gull,Oakby\n8,Tern,Elmby\n"))
                .expect(0);

        assertThat(draft.err()).contains("seems to have no header");
        assertThat(Drafted.load(folder, draft.out()).vertices())
                .hasSize(2)
                .contains("ships {column_2:Gull,column_3:Oakby,id:7}");
    }

    @Test
    void anEdgeListMayHaveCommentsAndSpacesAndNoHeader() throws IOException {
        Cli.Result draft =
                Cli.run("draft", write("net.txt", rows("# A ring\n# from to\n", 30, i -> i + " " + (i % 30 + 1))));

        assertThat(Drafted.load(folder, draft.expect(0).out()).edges())
                .hasSize(30)
                .contains("node/1 -net-> node/2");
    }

    @Test
    void aFirstLineWhoseWordsRecurBelowIsNoHeader() throws IOException {
        Cli.Result draft = Cli.run("draft", write("pets.csv", "Rex,dog\nTom,cat\nMax,dog\nLou,dog\n"));

        assertThat(Drafted.load(folder, draft.expect(0).out()).vertices()).hasSize(4);
    }

    @Test
    void aMistypedRelationIsNoticed() throws IOException {
        Path links = write("links.csv", "source,relation,target,km\na,near,b,1\n");
        Path manifest = write("manifest.yaml", Cli.run("draft", links).expect(0).out());
        write("links.csv", "source,relation,target,km\na,nera,b,1\n");

        assertThat(Cli.run("check", manifest).expect(3).out()).contains("unmatched: ", "nera");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snapshots", "files"})
    void withAFeedTheGraphFollowsTheFiles(String feed) throws IOException {
        Path ships = write("ships.csv", "id,name,port_id\n1,Gull,7\n2,Tern,7\n3,Skua,8\n");
        Path ports = write("ports.csv", "id,name\n7,Oakby\n8,Elmby\n");
        Path calls = write("calls.csv", "ship_id,port_id\n1,8\n2,8\n1,7\n");
        String manifest =
                Cli.run("draft", ships, ports, calls, "--feed", feed).expect(0).out();
        assertThat(Drafted.load(folder, manifest).edges()).hasSize(6);

        write("ships.csv", "id,name,port_id\n1,Gull,8\n2,Tern,7\n");
        write("calls.csv", "ship_id,port_id\n1,8\n2,8\n");
        Drafted next = Drafted.load(folder, manifest);

        assertThat(next.vertices()).hasSize(4);
        assertThat(next.edges()).hasSize(4).contains("ships/1 -has_port-> ports/8");
        Cli.Result changes =
                Cli.run("draft", ships, ports, calls, "--feed", "changes").expect(0);
        assertThat(changes.out()).contains("{feed: changes, key: [ship_id, port_id]}");
        assertThat(changes.err()).isEmpty();
        Cli.run("draft", ships, "--feed", "debezium").expect(2);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
