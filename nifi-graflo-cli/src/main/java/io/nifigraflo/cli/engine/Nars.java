package io.nifigraflo.cli.engine;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.nifi.nar.NarUnpackMode;
import org.apache.nifi.nar.NarUnpacker;

/**
 * The NARs that an engine loads.
 *
 * @param cache where runs share the unpacked NARs; if it cannot be written, each run unpacks its own
 */
public record Nars(List<Path> files, Path cache) {

    /** Makes each NAR appear, unpacked, in the folder. */
    void unpackInto(Path folder) throws IOException {
        Files.createDirectories(folder);
        boolean canShare = cache.toFile().mkdirs() || Files.isWritable(cache);
        for (Path nar : files) {
            Path shared = cache.toAbsolutePath()
                    .resolve(nar.getFileName() + "-" + Files.size(nar) + "-"
                            + Files.getLastModifiedTime(nar).toMillis());
            if (canShare && !Files.isDirectory(shared)) {
                share(nar, shared);
            }
            if (Files.isDirectory(shared)) {
                Files.createSymbolicLink(folder.resolve(nar.getFileName() + "-unpacked"), shared);
            } else {
                unpack(nar, folder);
            }
        }
    }

    /** Renames the finished folder into place, so that no run ever sees half of it. */
    private void share(Path nar, Path shared) throws IOException {
        try (Scratch staging = Scratch.in(cache)) {
            Files.move(unpack(nar, staging.folder()), shared, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException failure) {
            if (!Files.isDirectory(shared)) { // otherwise another run was quicker
                throw failure;
            }
        }
    }

    private static Path unpack(Path nar, Path folder) throws IOException {
        return NarUnpacker.unpackNar(nar.toFile(), folder.toFile(), false, NarUnpackMode.UNPACK_INDIVIDUAL_JARS)
                .toPath();
    }
}
