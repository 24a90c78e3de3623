package io.nifigraflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mistakes that end a command before it starts any work. */
class ArgumentsTest {
    private static final Path MANIFEST = Cli.exampleManifest("objects-and-relations");

    @TempDir
    private Path folder;

    @Test
    void withoutACommandTheCommandsAreListed() {
        assertThat(Cli.run().expect(2).err()).contains("load", "export", "query");
    }

    @Test
    void aMistypedResourceGetsASuggestion() {
        assertThat(Cli.run("load", MANIFEST, "object=x.csv").expect(2).err())
                .contains("did you mean \"objects\"?", "objects, relations");
    }

    @Test
    void aFileThatNoBindingMatchesNeedsItsResource() throws IOException {
        Path file = Files.writeString(folder.resolve("other.csv"), "id\n");

        assertThat(Cli.run("load", MANIFEST, file).expect(2).err()).contains("RESOURCE=" + file);
    }

    @Test
    void aMissingFileIsNamedWithoutItsControlCharacters() {
        assertThat(Cli.run("load", MANIFEST, "objects=no\u001b[2J.csv")
                        .expect(1)
                        .err())
                .isEqualTo("error: no\\u001b[2J.csv: no such file or folder\n");
    }

    @Test
    void bindingsThatMatchNothingFailTheLoad() throws IOException {
        Path manifest = Files.copy(MANIFEST, folder.resolve("manifest.yaml"));

        assertThat(Cli.run("load", manifest).expect(1).err())
                .contains("\"objects\"", "\"relations\"", "error: the manifest's bindings match no file");
    }

    @Test
    void anInvalidManifestIsReportedByLine() throws IOException {
        Path manifest = Files.writeString(folder.resolve("manifest.yaml"), "# a typo\nshema: {}\n");

        assertThat(Cli.run("load", manifest).expect(1).err()).contains(manifest.toString(), "line 2", "schema");
    }

    @Test
    void aFolderWithoutAGraphCannotBeRead() {
        assertThat(Cli.run("export", folder).expect(1).err()).contains("no embedded graph");
        assertThat(Cli.run("query", folder, "RETURN 1").expect(1).err()).contains("no embedded graph");
        assertThat(folder).isEmptyDirectory();
    }
}
