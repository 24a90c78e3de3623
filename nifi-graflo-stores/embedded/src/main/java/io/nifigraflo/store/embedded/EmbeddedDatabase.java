package io.nifigraflo.store.embedded;

import com.arcadedb.database.Database;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.StoreException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The writer of one folder's graph, without NiFi. It takes the folder at the first {@link #open} and holds it until
 * closed. All work runs on one thread of its own: ArcadeDB is fastest with one writer, keeps state per thread, and
 * must not have its file channels closed by a caller's interrupt.
 */
public final class EmbeddedDatabase implements AutoCloseable {
    private final Path path;
    private final boolean syncToDisk;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(EmbeddedDatabase::newWriterThread);

    private volatile @Nullable GraphFolder folder;
    private @Nullable Database database;
    private @Nullable Session session;

    private record Session(Layout layout, Elements elements) {}

    private interface Work<T> {
        T run(Session session) throws IOException, StoreException;
    }

    public EmbeddedDatabase(Path folder, boolean syncToDisk) {
        this.path = folder.toAbsolutePath().normalize();
        this.syncToDisk = syncToDisk;
    }

    /** Checks, without writing, that a writer could take the folder now. */
    public static void checkAvailable(Path folder) throws StoreException {
        try {
            GraphFolder.checkWritable(folder);
            Catalog.read(folder);
            GraphFolder.checkFree(folder);
        } catch (IOException e) {
            throw GraphFolder.failure(folder, e);
        }
    }

    /** Creates what the schema needs. */
    public GraphStore open(GraphSchema schema) throws StoreException {
        return call(open -> {
            open.layout().extendFor(schema);
            return new Store();
        });
    }

    Path path() {
        return path;
    }

    boolean holdsFolder() {
        return folder != null;
    }

    /** Waits for work under way, and frees the folder. */
    @Override
    public synchronized void close() {
        if (!writer.isShutdown()) {
            writer.execute(this::release);
            // ExecutorService.close would pass a pending interrupt on to the writer.
            boolean interrupted = Thread.interrupted();
            writer.close();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <T> T call(Work<T> work) throws StoreException {
        try {
            return writer.submit(() -> run(work)).get();
        } catch (RejectedExecutionException e) {
            throw closed();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException(Kind.UNAVAILABLE, "Interrupted while writing to " + path, e);
        } catch (ExecutionException e) {
            throw GraphFolder.failure(path, e.getCause() instanceof Exception cause ? cause : e);
        }
    }

    private <T> T run(Work<T> work) throws IOException, StoreException {
        if (writer.isShutdown()) {
            throw closed();
        }
        try {
            return work.run(session());
        } catch (IOException | RuntimeException | Error e) {
            // What is in memory may no longer match the disk, as when that is full. The next call starts afresh.
            closeDatabase();
            throw e;
        }
    }

    private StoreException closed() {
        return new StoreException(Kind.UNAVAILABLE, "The graph in " + path + " has been closed");
    }

    private Session session() throws IOException, StoreException {
        if (session == null) {
            GraphFolder held = folder;
            if (held == null) {
                held = GraphFolder.lockToWrite(path);
                folder = held;
            }
            Catalog catalog = Catalog.read(held.path());
            if (!Catalog.exists(held.path())) {
                catalog.save(held.path());
            }
            database = Engine.openToWrite(held.path(), syncToDisk);
            Tables tables = new Tables(database);
            Layout layout = new Layout(held.path(), catalog, tables);
            session = new Session(layout, new Elements(layout, tables));
        }
        return session;
    }

    private void closeDatabase() {
        Database open = database;
        session = null;
        database = null;
        try {
            if (open != null && open.isOpen()) {
                open.rollbackAllNested();
                open.close();
            }
        } catch (RuntimeException e) {
            warnOfUncleanClose(e);
        }
    }

    private void release() {
        closeDatabase();
        GraphFolder held = folder;
        folder = null;
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException e) {
            warnOfUncleanClose(e);
        }
    }

    private void warnOfUncleanClose(Exception cause) {
        LoggerFactory.getLogger(EmbeddedDatabase.class)
                .warn("Could not close the graph in {} cleanly. It recovers when next opened", path, cause);
    }

    private static Thread newWriterThread(Runnable work) {
        Thread thread =
                Thread.ofPlatform().daemon().name("nifi-graflo embedded store").unstarted(work);
        // The caller's loader is that of another NAR.
        thread.setContextClassLoader(EmbeddedDatabase.class.getClassLoader());
        return thread;
    }

    private final class Store implements GraphStore {
        @Override
        public List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException {
            return call(open -> open.elements().writeVertices(vertices, onExisting));
        }

        @Override
        public List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws StoreException {
            return call(open -> open.elements().writeEdges(edges, onExisting));
        }

        @Override
        public Set<String> existingKeys(String type, Collection<String> keys) throws StoreException {
            return call(open -> open.elements().existingKeys(type, keys));
        }

        @Override
        public Optional<List<Vertex>> find(String type, List<String> fields, Collection<List<String>> values, int limit)
                throws StoreException {
            return call(open -> open.elements().find(type, fields, values, limit));
        }

        @Override
        public String location() {
            return path.toUri().toString();
        }
    }
}
