package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectsTest {
    private Workspace work;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) throws IOException {
        work = Workspace.in(folder);
    }

    @Test
    void mendedRecordsAreFedBackAsTheyAreAndTheirFileIsKept() throws IOException {
        work.write("people.csv", "id,name,age\n1,Ada,36\n2,Bo,forty\n3,Cy,old\n");
        Path rejected = work.rejects().resolve("people.csv.rejected.jsonl");
        assertThat(work.load().expect(3).err()).contains("2 records set aside in " + rejected, "forty");
        String mended = Files.readString(rejected).replace("\"age\":\"forty\"", "\"age\":\"40\"");
        Files.writeString(rejected, mended);

        work.load(rejected).expect(3);

        assertThat(work.ask("MATCH (p:person) RETURN p.age AS x ORDER BY x")).containsExactly("36", "40");
        assertThat(rejected).hasContent(mended);
        assertThat(work.rejects().resolve("2/people.csv.rejected.jsonl"))
                .content()
                .contains("\"_record\":3", "Cy")
                .hasLineCount(1);
    }

    @Test
    void refusedEdgesAreFedBackOnceTheirEndsAreStored() throws IOException {
        Path links = work.write("links.csv", "a,b,relation\n1,2,knows\n2,1,likes\n");
        Path people = work.write("people.csv", "id,name\n1,Ada\n2,Bo\n");
        work.load(links, people, "--missing-endpoint", "reject").expect(3);
        assertThat(work.ask("MATCH ()-[e]->() RETURN type(e) AS x")).isEmpty();

        Cli.Result again = work.load(work.rejects().resolve("links.csv.refused.jsonl"), "--missing-endpoint", "reject");

        assertThat(again.expect(0).out()).contains("fed back and written: 2");
        assertThat(work.ask("MATCH ()-[e]->() RETURN type(e) AS x ORDER BY x")).containsExactly("knows", "likes");
    }

    @Test
    void filesOfOneNameShareTheirRejectsAndALoadAgainAddsNone() throws IOException {
        Path north = work.write("north/people.csv", "id,age\n1,one\n");
        Path south = work.write("south/people.csv", "id,age\n2,two\n");

        work.load(north, south).expect(3);
        work.load(north, south).expect(3);

        assertThat(work.rejects().toFile().list()).containsExactly("people.csv.rejected.jsonl");
        assertThat(work.rejects().resolve("people.csv.rejected.jsonl"))
                .content()
                .contains("\"one\"", "\"two\"")
                .hasLineCount(2);
    }

    @Test
    void aFileThatFeedsTwoResourcesHasRejectsForEach() throws IOException {
        work.write(
                "manifest.yaml",
                Workspace.MANIFEST.replace("^links", "^people").replace("from: {", "keep_fields: [id], from: {"));
        work.write("people.csv", "id,age,a,b,relation\n1,36,1,2,knows\n2,forty,,,\n");
        work.load().expect(3);
        Path rejected = work.rejects().resolve("people/people.csv.rejected.jsonl");
        Files.writeString(rejected, Files.readString(rejected).replace("forty", "40"));

        work.load(rejected).expect(0);

        assertThat(work.ask("MATCH (a)-[:knows]->(b) RETURN a.age + b.age AS x"))
                .containsExactly("76");
    }
}
