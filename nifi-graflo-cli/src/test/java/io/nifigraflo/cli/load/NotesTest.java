package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What load and check tell of a graph that may not be the one that was meant. */
class NotesTest {
    private Workspace work;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        work = Workspace.in(folder);
    }

    @Test
    void eachHasAnExample() throws IOException {
        work.write(
                "manifest.yaml",
                Workspace.MANIFEST.replace("- name: people", "- name: people\n      filters: [['!=', nobody, name]]"));
        work.write("people1.csv", "Our staff\n\nid,name\n1,Ada\n2,Bo\n");
        work.write("people2.csv", "id,name\n");
        work.write("people3.csv", "id,name\n3,nobody\n");
        work.generate("links.csv", "a,b,relation", 102, i -> "1.0,2,verb" + i);

        assertThat(work.load().expect(0).out())
                .containsPattern("people1.csv: \\d lines? skipped above the header")
                .contains("people2.csv: it has no records", "people3.csv: all its records were filtered")
                .contains("only edges name them: 1, such as \"1.0\"", "_other: 2, such as \"verb100\", \"verb101\"");
        assertThat(Cli.run("check", work.manifest()).expect(0).out())
                .contains("skipped above a header:\n  people1.csv: ", "_other:\n  such as \"verb100\", \"verb101\"");
    }

    @Test
    void aManifestThatWouldDoubleTheGraphIsRefusedUnlessAllowed() throws IOException {
        work.write("links.csv", "a,b,relation,since\n1,2,knows,2021\n");
        work.load().expect(0);
        work.write(
                "manifest.yaml",
                Workspace.MANIFEST.replace("relation: knows}", "relation: knows, properties: [since]}"));

        assertThat(work.load().expect(1).err()).contains("identities: [[source, target]]");
        assertThat(work.ask("MATCH ()-[e]->() RETURN count(e) AS x")).containsExactly("1");
        work.load("--allow-new-keys").expect(0);
        assertThat(work.ask("MATCH ()-[e]->() RETURN count(e) AS x")).containsExactly("2");
    }

    @Test
    void aRejectsFolderThatCannotBeWrittenFailsBeforeTheFirstWrite() throws IOException {
        Path people = work.write("people.csv", "id\n1\n");

        Cli.Result load =
                Cli.run("load", work.manifest(), "--to", work.graph(), "--rejects", people.resolve("rejects"));

        assertThat(load.expect(1).err()).contains("cannot write rejects to " + people.resolve("rejects"));
        assertThat(work.graph()).doesNotExist();
    }
}
