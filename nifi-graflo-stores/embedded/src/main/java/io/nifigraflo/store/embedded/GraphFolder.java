package io.nifigraflo.store.embedded;

import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.StoreException.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A held lock on a graph's folder: one writer, or readers. The lock file also marks the folder as a graph's. */
final class GraphFolder implements Closeable {
    private static final String LOCK_FILE = "nifi-graflo.lock";

    /** A write that fails for want of space may give back what it took. */
    private static final long FULL_DISK_BYTES = 16 << 20;

    /** What operating systems and version control leave in a folder that people take for empty. */
    private static final Set<String> CLUTTER =
            Set.of("lost+found", ".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep");

    /** Closing any channel to a file drops all of a process's locks on it, so none is opened to a held one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private GraphFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Creates the folder if it is missing. */
    static GraphFolder lockToWrite(Path folder) throws IOException, StoreException {
        checkContent(folder);
        return lock(Files.createDirectories(folder), false);
    }

    static GraphFolder lockToRead(Path folder) throws IOException, StoreException {
        if (!isMarked(folder)) {
            throw noGraph(folder);
        }
        return lock(folder, true);
    }

    static StoreException noGraph(Path folder) {
        return new StoreException(Kind.UNSUITABLE, "There is no embedded graph in " + folder);
    }

    /** Checks, without writing, that the folder holds a graph or could be given one. */
    static void checkWritable(Path folder) throws IOException, StoreException {
        checkContent(folder);
        Path existing = nearestExisting(folder);
        if (!Files.isDirectory(existing)) {
            throw notAFolder(existing);
        }
        if (!Files.isWritable(existing)) {
            throw new AccessDeniedException(existing.toString());
        }
    }

    /** Checks that nobody holds the folder, by holding it for a moment. */
    static void checkFree(Path folder) throws IOException, StoreException {
        if (isMarked(folder)) {
            lock(folder, false).close();
        }
    }

    /** Words a failure of the file system or the database engine. */
    static StoreException failure(Path folder, Throwable cause) {
        return switch (cause) {
            case StoreException worded -> worded;
            case AccessDeniedException denied ->
                new StoreException(Kind.ACCESS_DENIED, "This user has no permission for " + denied.getFile(), cause);
            case Exception other
            when isOnFullDisk(folder) ->
                new StoreException(
                        Kind.UNAVAILABLE,
                        "The disk that holds " + folder
                                + " is full. What was written is kept, and writing can go on once space is freed",
                        cause);
            default -> {
                Throwable root = cause;
                while (root.getCause() != null) {
                    root = root.getCause();
                }
                yield new StoreException(Kind.UNAVAILABLE, "Cannot use the graph in " + folder + ": " + root, cause);
            }
        };
    }

    /** The engine hides a full disk behind several errors, and the system words it in the user's language. */
    private static boolean isOnFullDisk(Path folder) {
        try {
            FileStore disk = Files.getFileStore(nearestExisting(folder));
            return !disk.isReadOnly() && disk.getTotalSpace() > 0 && disk.getUsableSpace() < FULL_DISK_BYTES;
        } catch (IOException e) {
            return false;
        }
    }

    private static Path nearestExisting(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return existing;
    }

    static boolean isMarked(Path folder) {
        return Files.exists(folder.resolve(LOCK_FILE));
    }

    private static void checkContent(Path folder) throws IOException, StoreException {
        if (!Files.exists(folder)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw notAFolder(folder);
        }
        try (Stream<Path> entries = Files.list(folder)) {
            Optional<String> entry = entries.map(path -> path.getFileName().toString())
                    .filter(name -> !CLUTTER.contains(name))
                    .findFirst();
            if (entry.isPresent() && !isMarked(folder)) {
                throw new StoreException(
                        Kind.UNSUITABLE,
                        "The folder " + folder + " holds something other than an embedded graph, such as \""
                                + entry.get() + "\". Choose a new or empty folder");
            }
        }
    }

    private static StoreException notAFolder(Path file) {
        return new StoreException(Kind.UNSUITABLE, file + " is a file, and an embedded graph needs a folder");
    }

    private static GraphFolder lock(Path folder, boolean shared) throws IOException, StoreException {
        Path path = folder.toRealPath();
        if (!HELD.add(path)) {
            throw inUse(path, "another store in this process");
        }
        try {
            return new GraphFolder(path, lockedChannel(path, shared));
        } catch (IOException | StoreException | RuntimeException e) {
            HELD.remove(path);
            throw e;
        }
    }

    private static FileChannel lockedChannel(Path folder, boolean shared) throws IOException, StoreException {
        FileChannel channel = FileChannel.open(
                folder.resolve(LOCK_FILE),
                shared ? Set.of(StandardOpenOption.READ) : Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        boolean locked = false;
        try {
            locked = channel.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (OverlappingFileLockException e) {
            throw inUse(folder, "another store in this process");
        } finally {
            if (!locked) {
                channel.close();
            }
        }
        if (!locked) {
            throw inUse(folder, "another process");
        }
        return channel;
    }

    private static StoreException inUse(Path folder, String holder) {
        return new StoreException(
                Kind.UNAVAILABLE,
                "The graph in " + folder + " is in use by " + holder
                        + ". An embedded graph has one user at a time: wait for that one, stop it, or choose another folder");
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            HELD.remove(path);
        }
    }
}
