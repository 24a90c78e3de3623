package io.nifigraflo.store.embedded;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.arcadedb.database.RID;
import com.arcadedb.utility.FileUtils;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The file that lists the edges which their ends may not list yet. It exists only while there are any. */
record UnlinkedEdges(Path folder, boolean syncToDisk) {
    private static final String FILE = "unlinked-edges";

    boolean exist() {
        return Files.exists(file());
    }

    /** Takes the edges' {@link Places}, before they are committed. */
    void add(long[] edges) throws IOException {
        boolean isNew = !exist();
        ByteBuffer entries = ByteBuffer.allocate(edges.length * Long.BYTES);
        entries.asLongBuffer().put(edges);
        try (FileChannel channel = FileChannel.open(file(), CREATE, APPEND)) {
            Channels.newOutputStream(channel).write(entries.array());
            if (syncToDisk) {
                channel.force(false);
            }
        }
        if (isNew && syncToDisk) {
            FileUtils.forceDirectory(folder);
        }
    }

    /** The last ones may never have been committed, and the very last may be cut short. */
    void forEach(Consumer<RID> action) throws IOException {
        try (DataInputStream entries = new DataInputStream(new BufferedInputStream(Files.newInputStream(file())))) {
            for (long left = Files.size(file()) / Long.BYTES; left > 0; left--) {
                action.accept(Places.record(entries.readLong()));
            }
        }
    }

    /** A list that a power cut brings back does no harm. */
    void clear() throws IOException {
        Files.deleteIfExists(file());
    }

    private Path file() {
        return folder.resolve(FILE);
    }
}
