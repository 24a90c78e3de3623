package io.nifigraflo.store.embedded;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.Database;
import com.arcadedb.database.DatabaseFactory;
import com.arcadedb.engine.ComponentFile;
import com.arcadedb.log.LogManager;
import com.arcadedb.log.Logger;
import com.arcadedb.log.Slf4jLogger;
import com.arcadedb.utility.FileUtils;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.logging.Level;

/** Opens the ArcadeDB database in a graph's folder, set up to be a quiet guest in another program's JVM. */
final class Engine {
    private static final String DATABASE = "arcadedb";
    private static final int MEGABYTE = 1024 * 1024;
    private static final int NO_SYNC = 0;
    private static final int FULL_SYNC = 2;

    static {
        // The default logger creates ./log, prints to the console and reconfigures java.util.logging.
        LogManager.instance().setLogger(quietLogger());
        GlobalConfiguration.POLYGLOT_ENGINE_ENABLED.setValue(false);
        // Each queued commit holds its pages on the heap.
        GlobalConfiguration.PAGE_FLUSH_QUEUE.setValue(2);
        GlobalConfiguration.INDEX_COMPACTION_RAM_MB.setValue(
                Math.clamp(Runtime.getRuntime().maxMemory() / 16 / MEGABYTE, 8, 256));
        // Striping the edges of a hub only helps concurrent writers, and takes 16 more files a type.
        GlobalConfiguration.GRAPH_SUPERNODE_THRESHOLD.setValue(0);
        GlobalConfiguration.ASYNC_WORKER_THREADS.setValue(1);
    }

    private Engine() {}

    /** ArcadeDB warns of routine work, such as each compaction, so all but its errors become debug output. */
    private static Logger quietLogger() {
        Logger slf4j = new Slf4jLogger();
        InvocationHandler demoting = (proxy, method, arguments) -> {
            for (int i = 0; arguments != null && i < arguments.length; i++) {
                if (Level.WARNING.equals(arguments[i]) || Level.INFO.equals(arguments[i])) {
                    arguments[i] = Level.FINE;
                }
            }
            return method.invoke(slf4j, arguments);
        };
        return (Logger) Proxy.newProxyInstance(Logger.class.getClassLoader(), new Class<?>[] {Logger.class}, demoting);
    }

    static boolean exists(Path folder) {
        return Files.isDirectory(database(folder));
    }

    /** Whether the last writer died, so that its log must be replayed before anyone reads. */
    static boolean needsRecovery(Path folder) {
        return Files.exists(database(folder).resolve("database.lck"));
    }

    /** Creates the database if it is missing, and replays the log of a writer that died. */
    static Database openToWrite(Path folder, boolean syncToDisk) throws IOException {
        if (!exists(folder)) {
            create(folder);
        }
        try (DatabaseFactory factory = new DatabaseFactory(database(folder).toString())) {
            factory.getContextConfiguration()
                    .setValue(GlobalConfiguration.TX_WAL_FLUSH, syncToDisk ? FULL_SYNC : NO_SYNC);
            return factory.open();
        }
    }

    static Database openToRead(Path folder) {
        try (DatabaseFactory factory = new DatabaseFactory(database(folder).toString())) {
            Database database = factory.open(ComponentFile.MODE.READ_ONLY);
            // Set after opening, so that no settings file in the folder can allow them again.
            database.getConfiguration().setValue(GlobalConfiguration.OPENCYPHER_LOAD_CSV_ALLOW_FILE_URLS, false);
            database.getConfiguration().setValue(GlobalConfiguration.OPENCYPHER_LOAD_CSV_ALLOW_REMOTE_URLS, false);
            return database;
        }
    }

    /** ArcadeDB cannot open a half-created database, so it is made aside and moved into place. */
    private static void create(Path folder) throws IOException {
        Path draft = folder.resolve(DATABASE + ".new");
        FileUtils.deleteRecursively(draft.toFile());
        try (DatabaseFactory factory = new DatabaseFactory(draft.toString())) {
            factory.create().close();
        }
        // Saved settings would replace those given on opening.
        Files.deleteIfExists(draft.resolve("configuration.json"));
        Files.move(draft, database(folder), StandardCopyOption.ATOMIC_MOVE);
        FileUtils.forceDirectory(folder);
    }

    private static Path database(Path folder) {
        return folder.resolve(DATABASE);
    }
}
