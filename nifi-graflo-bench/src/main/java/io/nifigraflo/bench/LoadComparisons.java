package io.nifigraflo.bench;

import static io.nifigraflo.bench.Target.atLeast;
import static io.nifigraflo.bench.Target.atMost;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.bench.Processes.Loaded;
import io.nifigraflo.bench.Rounds.Medians;
import io.nifigraflo.bench.Rounds.Side;
import java.io.IOException;
import java.nio.file.Path;

/** The {@code load} command with the embedded store. A command never meets a warm JVM, so each run is a new process. */
final class LoadComparisons {
    private final Workshop workshop;
    private final Rounds rounds;
    private final Report report;
    private final Processes processes;
    private final Path graph;

    LoadComparisons(Workshop workshop, Rounds rounds, Report report) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.rounds = rounds.fewer(2);
        this.report = report;
        processes = new Processes(workshop);
        graph = workshop.newFolder().resolve("graph");
    }

    void besideArcadeLoop(int vertices) throws Exception {
        int edges = 2 * vertices;
        Input objects = workshop.write(Table.objects(vertices));
        Input relations = workshop.write(Table.relations(edges, vertices));
        Side ours = () -> loadAnew(Jvms.USUAL_HEAP, objects, relations).expectingGraph(vertices, edges);
        Side baseline = () -> {
            FileUtils.deleteRecursively(graph.toFile());
            Timing taken = processes.arcadeLoop(Jvms.USUAL_HEAP, graph, objects, relations);
            ArcadeLoop.check(graph, vertices, edges);
            return taken;
        };
        report.rates(vertices + edges, "rows", rounds.compare(ours, baseline), atLeast(1.5), null);
    }

    void smallHeap(int vertices, boolean withLookUps) throws Exception {
        int edges = 3 * vertices;
        Input members = workshop.write(Table.members(vertices));
        Input follows = workshop.write(Table.follows(edges, vertices, withLookUps));
        Medians medians = rounds.fewer(2)
                .compare(
                        () -> loadAnew(Jvms.SMALL_HEAP, members, follows).expectingGraph(vertices, edges),
                        () -> loadAnew("1g", members, follows).expectingGraph(vertices, edges));
        report.times(medians, atMost(1.5), null);
    }

    private Loaded loadAnew(String heap, Input... inputs) throws IOException, InterruptedException {
        FileUtils.deleteRecursively(graph.toFile());
        return processes.load(heap, workshop.manifest(), graph.toString(), inputs);
    }
}
