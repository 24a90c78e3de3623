package io.nifigraflo.cli.engine;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder that only this user can read. It is removed on closing, or when the process is interrupted. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Thread onInterrupt = new Thread(this::remove);

    private Scratch(Path folder) {
        this.folder = folder;
    }

    public static Scratch create() throws IOException {
        return in(Path.of(System.getProperty("java.io.tmpdir")));
    }

    static Scratch in(Path parent) throws IOException {
        Scratch scratch = new Scratch(Files.createTempDirectory(parent.toAbsolutePath(), "nifi-graflo-"));
        Runtime.getRuntime().addShutdownHook(scratch.onInterrupt);
        return scratch;
    }

    public Path folder() {
        return folder;
    }

    /**
     * Names this folder as the place of a failure that names none itself, as a full disk does not. Nothing else is
     * written by streams while the engine runs: a store reports its own failures.
     */
    public IOException explain(IOException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        boolean ofAStream = root.getClass().equals(IOException.class);
        if (!ofAStream
                && !(root instanceof FileSystemException named
                        && String.valueOf(named.getFile()).startsWith(folder.toString()))) {
            return failure;
        }
        return new IOException(
                "cannot work in " + folder.getParent() + ": " + root.getMessage()
                        + ". If its disk is full, free some space, or set TMPDIR to a folder on another disk.",
                failure);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        remove();
    }

    private void remove() {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
