package io.nifigraflo.bench;

import static io.nifigraflo.bench.Checks.expect;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.cli.Main;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The {@code load} command beside {@link ArcadeLoop}. A command never meets a warm JVM, so each run of either side is a
 * new process, timed from its start to its end.
 */
record LoadComparison(Workshop workshop, int vertices) {
    private static final String OURS = "load";

    /** Runs one side in this process, then writes its CPU-seconds to the file that the first argument names. */
    public static void main(String[] arguments) throws IOException {
        List<String> side = List.of(arguments).subList(1, arguments.length);
        int status = 0;
        if (side.getFirst().equals(OURS)) {
            Writer err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
            status = Main.run(Writer.nullWriter(), err, side.toArray(String[]::new));
        } else {
            ArcadeLoop.load(Path.of(side.get(0)), Path.of(side.get(1)), Path.of(side.get(2)));
        }
        Files.writeString(Path.of(arguments[0]), String.valueOf(Timing.now().cpuSeconds()));
        System.exit(status);
    }

    void run(Rounds rounds, Report report) throws Exception {
        int edges = 2 * vertices;
        Path objects = workshop.write(Table.objects(vertices)).file();
        Path relations = workshop.write(Table.relations(edges, vertices)).file();
        Path graph = workshop.newFolder().resolve("graph");
        Rounds.Side ours = () -> {
            Timing taken = fork(List.of(
                    OURS,
                    workshop.manifest().toString(),
                    "objects=" + objects,
                    "relations=" + relations,
                    "--to=" + graph,
                    "--rejects=" + graph.resolveSibling("rejects")));
            try (EmbeddedGraph stored = EmbeddedGraph.openReadOnly(graph)) {
                expect("vertices", sum(stored.vertexCounts().values()), vertices);
                expect("edges", sum(stored.edgeCounts().values()), edges);
            }
            FileUtils.deleteRecursively(graph.toFile());
            return taken;
        };
        Rounds.Side baseline = () -> {
            Timing taken = fork(List.of(graph.toString(), objects.toString(), relations.toString()));
            ArcadeLoop.check(graph, vertices, edges);
            FileUtils.deleteRecursively(graph.toFile());
            return taken;
        };
        report.rates(vertices + edges, "rows", rounds.fewer(2).compare(ours, baseline), Target.atLeast(0.8));
    }

    private Timing fork(List<String> side) throws IOException, InterruptedException {
        Path cpuSeconds = workshop.newFolder().resolve("cpu-seconds");
        List<String> arguments = new ArrayList<>(side);
        arguments.addFirst(cpuSeconds.toString());
        Timing start = Timing.now();
        Process process = Jvms.likeThis(List.of(), LoadComparison.class, arguments)
                .inheritIO()
                .start();
        expect("as the exit status", process.waitFor(), 0);
        double wallSeconds = Timing.since(start).wallSeconds();
        return new Timing(Double.parseDouble(Files.readString(cpuSeconds)), wallSeconds);
    }

    private static long sum(Collection<Long> counts) {
        return counts.stream().mapToLong(Long::longValue).sum();
    }
}
