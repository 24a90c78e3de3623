package io.nifigraflo.bench;

import static io.nifigraflo.bench.Target.atLeast;
import static io.nifigraflo.bench.Target.atMost;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.bench.Processes.Loaded;
import io.nifigraflo.bench.Rounds.Medians;
import io.nifigraflo.bench.Rounds.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code load} command with the embedded store. A command never meets a warm JVM, so each run is a new process. */
final class LoadComparisons {
    private static final int ROWS_PER_CHANGE = 100;

    /** An employee, a team, and the edge between them. */
    private static final int ELEMENTS_PER_ROW = 3;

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
        report.rates(vertices + edges, "rows", rounds.compare(ours, baseline), atLeast(1));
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

    /** After each first snapshot comes one in which every hundredth row has changed. */
    void mirror(int rows) throws Exception {
        Input plain = workshop.write(Table.staff("staff", rows, row -> false));
        Input first = workshop.write(Table.staff("mirrored_staff", rows, row -> false));
        Input second = workshop.write(Table.staff("mirrored_staff", rows, row -> row % ROWS_PER_CHANGE == 0));
        long changed = Math.ceilDiv(rows, ROWS_PER_CHANGE);
        List<Loaded> seconds = new ArrayList<>();
        Side mirrored = () -> {
            Timing taken = ofStaff(loadAnew(Jvms.USUAL_HEAP, first), rows);
            seconds.add(processes.load(Jvms.USUAL_HEAP, graph, second));
            ofStaff(seconds.getLast(), rows);
            Checks.expect("edges removed", seconds.getLast().count("/removed/edges"), changed);
            return taken;
        };
        Medians firsts = rounds.fewer(2).compare(mirrored, () -> ofStaff(loadAnew(Jvms.USUAL_HEAP, plain), rows));
        report.rates(rows, "rows", firsts, atLeast(0.5));

        Report ofChange = new Report("mirror, 1% changed");
        Timing median = Timing.median(seconds.stream().map(Loaded::taken).toList());
        ofChange.rates(rows, "rows", new Medians(median, firsts.ours()), atLeast(3));
        long written =
                seconds.getLast().count("/written/vertices") + seconds.getLast().count("/written/edges");
        ofChange.figure("vertices and edges written", (double) written, atMost((double) ELEMENTS_PER_ROW * changed));
    }

    private static Timing ofStaff(Loaded loaded, int rows) {
        Checks.expect(
                "employees",
                loaded.report().requiredAt("/graph/vertices/employee").asLong(),
                rows);
        Checks.expect("edges", loaded.count("/graph/edges"), rows);
        return loaded.taken();
    }

    private Loaded loadAnew(String heap, Input... inputs) throws IOException, InterruptedException {
        FileUtils.deleteRecursively(graph.toFile());
        return processes.load(heap, graph, inputs);
    }
}
