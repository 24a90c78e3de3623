package io.nifigraflo.store.embedded;

import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.UPDATE;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A load in a JVM of its own, with a small heap. It prints the number of each batch that has been written. */
final class ChildLoader {
    static final int BATCH_SIZE = 500;
    static final int HALTED = 9;

    private ChildLoader() {}

    /**
     * @param relations how many distinct relations the edges have
     * @param haltAtSync the number of the file sync at which the JVM dies; 0 for none
     */
    static Process start(Path workingFolder, Path graph, int batches, int relations, int haltAtSync)
            throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ChildLoader.class.getName(),
                        graph.toString(),
                        String.valueOf(batches),
                        String.valueOf(relations),
                        String.valueOf(haltAtSync))
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    public static void main(String[] args) throws StoreException {
        AtomicInteger syncsLeft = new AtomicInteger(Integer.parseInt(args[3]));
        FileUtils.TEST_FILE_SYNC_HOOK = file -> {
            if (syncsLeft.decrementAndGet() == 0) {
                Runtime.getRuntime().halt(HALTED);
            }
        };
        load(Path.of(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2]), System.out::println);
    }

    static void load(Path graph, int batches, int relations, IntConsumer written) throws StoreException {
        try (EmbeddedDatabase database = new EmbeddedDatabase(graph, true)) {
            GraphStore store = database.open(SampleGraph.SCHEMA);
            for (int batch = 0; batch < batches; batch++) {
                store.writeVertices(numbers(batch).mapToObj(ChildLoader::vertex).toList(), UPDATE);
                store.writeEdges(edges(batch, relations), UPDATE);
                written.accept(batch);
            }
        }
    }

    static List<Edge> edges(int batch, int relations) {
        return numbers(batch)
                .mapToObj(i -> edge(vertex(i), "r" + i % relations, vertex(i / 3)))
                .toList();
    }

    private static Vertex vertex(int number) {
        return person("p" + number, "code", (long) number);
    }

    private static IntStream numbers(int batch) {
        return IntStream.range(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE);
    }
}
