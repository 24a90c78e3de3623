package io.nifigraflo.cli.input;

import static java.util.stream.Collectors.joining;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.yaml.YamlReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The mixin for {@code MANIFEST}. It reads the file once, so that a pipe will do. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ManifestFile {
    /** Past the parser's own limit, which gives the message, even at four bytes a character. */
    private static final int MAX_READ_BYTES = 5 * YamlReader.MAX_CHARACTERS;

    @Parameters(index = "0", paramLabel = "MANIFEST", description = "The manifest, a YAML file.")
    private Path path;

    private byte[] content = {};
    private @Nullable Manifest manifest;

    public Path path() {
        return path;
    }

    public Manifest manifest() throws IOException {
        if (manifest == null) {
            InputFinder.requireFile(path);
            try (InputStream in = Files.newInputStream(path)) {
                content = in.readNBytes(MAX_READ_BYTES);
                manifest = Manifests.read(new ByteArrayInputStream(content));
            } catch (ManifestException invalid) {
                String problems = invalid.problems().stream()
                        .map(problem -> "\n  " + problem)
                        .collect(joining());
                throw new CommandException(path + " is not a valid manifest:" + problems, invalid);
            }
        }
        return manifest;
    }

    /** Writes the bytes that {@link #manifest} was read from. */
    public Path copyTo(Path target) throws IOException {
        manifest();
        return Files.write(target, content);
    }
}
