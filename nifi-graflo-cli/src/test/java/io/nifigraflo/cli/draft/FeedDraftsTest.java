package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.draft.EvidenceDraftsTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A draft from one day's files, on the next day's. */
class FeedDraftsTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"snapshots", "files"})
    void thingsWithoutATableGoWithTheirLastRow(String feed) throws IOException {
        String lines = rows(
                "id,ware_id,ware_name,count\n", 60, i -> i + ",w" + i % 20 + ",Ware " + i % 20 + "," + (1 + i % 7));
        Path sales = write("sales.csv", lines + "61,w5,Mistyped,1\n62,w99,Gone,1\n");
        String manifest = Cli.run("draft", sales, "--feed", feed).expect(0).out();
        assertThat(Drafted.load(folder, manifest).vertices()).contains("ware {id:w5,name:Mistyped}");

        write("sales.csv", lines);

        assertThat(Drafted.load(folder, manifest).vertices()).hasSize(80).contains("ware {id:w5,name:Ware 5}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snapshots", "files", "changes"})
    void rowsOfEdgesAreNotTakenForTheirOneEndWithoutATable(String feed) throws IOException {
        Path ships = write("ships.csv", rows("id,name\n", 3, i -> i + ",Ship " + i));
        Path calls = write("calls.csv", "ship_id,port_id\n1,pa\n2,pa\n3,pa\n3,pb\n");

        Drafted draft = Drafted.load(
                folder, Cli.run("draft", ships, calls, "--feed", feed).expect(0).out());

        assertThat(draft.edges()).hasSize(4);
    }

    @Test
    void aTableThatOnlyAddsPropertiesMayBeAMirrorOfFiles() throws IOException {
        Path people = write("people.csv", rows("id,name\n", 12, i -> i + ",Ann " + i));
        Path notes = write("notes.csv", rows("person_id,note\n", 12, i -> i + ",fine"));

        Drafted draft = Drafted.load(
                folder,
                Cli.run("draft", people, notes, "--feed", "files").expect(0).out());

        assertThat(draft.vertices()).hasSize(12).contains("people {id:1,name:Ann 1,note:fine}");
    }

    @Test
    void aKeyThatOnlyOneFileHasShownIsDoubted() throws IOException {
        Path first = write("log-1.csv", rows("sensor,day,reading\n", 12, i -> "s" + i + ",mon,5"));
        Path second = write("log-2.csv", rows("sensor,day,reading\n", 12, i -> "s" + i + ",tue,5"));

        assertThat(Cli.run("draft", first, "--feed", "files").err()).contains("overwrites one with the same sensor");
        assertThat(Cli.run("draft", first, second, "--feed", "files").expect(0).err())
                .doesNotContain("overwrites");
    }
}
