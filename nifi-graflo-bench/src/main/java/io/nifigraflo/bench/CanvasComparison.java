package io.nifigraflo.bench;

import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.server.RunningTemplate;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;

/** A shipped template on a real NiFi server, from a folder to a real Neo4j, beside {@code load} of the same files. */
record CanvasComparison(Workshop workshop, Rounds rounds, String name) {
    private static final int MANY_FILES = 200;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    void run(int rows) throws Exception {
        // The driver announces each connection.
        LogManager.getLogManager().reset();
        Processes processes = new Processes(workshop);
        Path inbox = workshop.newFolder();
        Path manifest = Files.writeString(
                workshop.newFolder().resolve("manifest.yaml"), Files.readString(workshop.manifest()) + """

                        bindings:
                          connectors: [{resource_name: links, regex: '^links.*'}]
                        """);
        try (Neo4jServer server =
                        new Neo4jServer(workshop.newFolder()).atFullSpeed().start();
                RunningTemplate flow = new RunningTemplate(
                        workshop.newFolder(),
                        "flat-row-dynamic-edge",
                        server.url(),
                        Map.of("Manifest", manifest.toString(), "Input Folder", inbox.toString()),
                        Map.of("Neo4j Password", Neo4jServer.PASSWORD))) {
            for (int count : List.of(1, MANY_FILES)) {
                Input[] files = write(Table.links(rows).inParts(count));
                Side canvas = () -> drop(files, inbox, flow, server.empty(), rows);
                Side load = () -> processes
                        .load(Jvms.USUAL_HEAP, manifest, server.empty().url(), files)
                        .taken();
                Rounds.Medians medians = new Rounds(
                                count == 1 ? 1 : 0, Math.max(1, rounds.measured() / 2), rounds.withBaseline())
                        .compare(
                                Neo4jComparison.checked(canvas, server, rows),
                                Neo4jComparison.checked(load, server, rows));
                new Report(count == 1 ? name : name + ", " + count + " files")
                        .rates(rows, "rows", medians, null, Target.atLeast(0.8));
            }
        }
    }

    private Input[] write(List<Table> tables) throws IOException {
        List<Input> files = new ArrayList<>();
        for (Table table : tables) {
            files.add(workshop.write(table));
        }
        return files.toArray(Input[]::new);
    }

    /** Times the flow from the files' copy to the last edge. The CPU time is NiFi's. */
    private static Timing drop(Input[] files, Path inbox, RunningTemplate flow, Neo4jServer server, int edges)
            throws IOException, InterruptedException {
        Duration cpu = flow.cpuTime();
        Timing start = Timing.now();
        List<Path> copies = new ArrayList<>();
        for (Input file : files) {
            copies.add(Files.copy(file.file(), inbox.resolve("links-" + System.nanoTime() + ".csv")));
        }
        while (server.ask("MATCH ()-[e]->() RETURN count(e)").asLong() < edges
                && Timing.since(start).wallSeconds() < PATIENCE.toSeconds()) {
            Thread.sleep(POLL);
        }
        Timing taken = new Timing(
                Timing.seconds(flow.cpuTime().minus(cpu).toNanos()),
                Timing.since(start).wallSeconds());
        flow.awaitIdle();
        for (Path copy : copies) {
            Files.delete(copy);
        }
        return taken;
    }
}
