package io.nifigraflo.bench;

import static io.nifigraflo.bench.Target.atLeast;
import static io.nifigraflo.bench.Target.atMost;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.bench.Processes.Loaded;
import io.nifigraflo.bench.Rounds.Medians;
import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/**
 * A first snapshot, and a next one in which every hundredth row has changed, each beside a hand-written loop that
 * only loads the first. Each of our runs is a new process of the command.
 */
final class MirrorComparisons {
    private static final int ROWS_PER_CHANGE = 100;

    /** An employee, a team, and the edge between them. */
    private static final int ELEMENTS_PER_ROW = 3;

    private static final int GROWTH = 4;
    private static final String STAFF = "    - name: staff\n";

    private final Workshop workshop;
    private final Rounds rounds;
    private final String name;
    private final Processes processes;
    private final Path mirror;
    private final Path folder;

    /** The two snapshots of one table. */
    private record Nights(int rows, Input first, Input next) {}

    /** What the runs of the next snapshot have left behind. */
    private final List<Loaded> nexts = new ArrayList<>();

    MirrorComparisons(Workshop workshop, Rounds rounds, String name) throws IOException, InterruptedException {
        this.workshop = workshop;
        this.rounds = rounds.fewer(2);
        this.name = name;
        processes = new Processes(workshop);
        folder = workshop.newFolder().resolve("graph");
        mirror = Files.writeString(
                workshop.newFolder().resolve("manifest.yaml"),
                Files.readString(workshop.manifest())
                        .replace(STAFF, STAFF + "      mirror: {feed: snapshots, owns: [employee]}\n"));
    }

    void embedded(int rows) throws Exception {
        Nights nights = nights(rows);
        long[] mirrored = new long[1];
        Medians firsts = rounds.compare(
                () -> {
                    Timing taken = mirrorAnew(Jvms.USUAL_HEAP, nights);
                    mirrored[0] = size();
                    return taken;
                },
                () -> {
                    FileUtils.deleteRecursively(folder.toFile());
                    Timing taken = processes.arcadeLoop(Jvms.USUAL_HEAP, folder, nights.first());
                    ArcadeLoop.check(folder, rows + Table.teams(rows), rows);
                    return taken;
                });
        report(rows, firsts, true);
        if (rounds.withBaseline()) {
            FileUtils.deleteRecursively(folder.toFile());
            inFolder(processes.load(Jvms.USUAL_HEAP, workshop.manifest(), folder.toString(), nights.first()), rows);
            new Report(name).figure("% of the disk space", 100.0 * mirrored[0] / size(), atMost(200));
        }
    }

    void onNeo4j(int rows) throws Exception {
        // The driver announces each connection.
        LogManager.getLogManager().reset();
        Nights nights = nights(rows);
        try (Neo4jServer server =
                new Neo4jServer(workshop.newFolder()).atFullSpeed().start()) {
            Neo4jLoop loop = Neo4jLoop.ofStaff(nights.first().file());
            Side plain = () -> onServer(loop.run(server.empty()), server, rows);
            Side mirrored = () -> {
                Timing taken = onServer(
                        processes
                                .load(Jvms.USUAL_HEAP, mirror, server.empty().url(), nights.first())
                                .taken(),
                        server,
                        rows);
                onServer(next(Jvms.USUAL_HEAP, server.url(), nights).taken(), server, rows);
                return taken;
            };
            report(rows, rounds.compare(mirrored, plain), false);
        }
    }

    /** Under a small heap, four times the rows beside these. */
    void scale(int rows) throws Exception {
        Timing small = mirrorAnew(Jvms.SMALL_HEAP, nights(rows));
        Timing large = mirrorAnew(Jvms.SMALL_HEAP, nights(GROWTH * rows));
        new Report(name).times(new Medians(large, small), atMost(5), null);
        new Report(name + ", next")
                .times(new Medians(nexts.getLast().taken(), nexts.getFirst().taken()), atMost(5), null);
    }

    /** @param byCpu whether the targets are for CPU time, as they are unless a server does most of the work */
    private void report(int rows, Medians firsts, boolean byCpu) {
        new Report(name).rates(rows, "rows", firsts, byCpu ? atLeast(0.51) : null, byCpu ? null : atLeast(0.38));
        Report ofNext = new Report(name + ", next");
        Medians next =
                new Medians(Timing.median(nexts.stream().map(Loaded::taken).toList()), firsts.baseline());
        ofNext.rates(rows, "rows", next, byCpu ? atLeast(1.7) : null, byCpu ? null : atLeast(1.26));
        long written =
                nexts.getLast().count("/written/vertices") + nexts.getLast().count("/written/edges");
        ofNext.figure(
                "vertices and edges written", (double) written, atMost((double) ELEMENTS_PER_ROW * changed(rows)));
    }

    private Nights nights(int rows) throws IOException {
        return new Nights(
                rows,
                workshop.write(Table.staff(rows, row -> false)),
                workshop.write(Table.staff(rows, row -> row % ROWS_PER_CHANGE == 0)));
    }

    private static long changed(int rows) {
        return Math.ceilDiv(rows, ROWS_PER_CHANGE);
    }

    /** Loads both snapshots into a new folder, and returns the time of the first. */
    private Timing mirrorAnew(String heap, Nights nights) throws IOException, InterruptedException {
        FileUtils.deleteRecursively(folder.toFile());
        Timing taken = inFolder(processes.load(heap, mirror, folder.toString(), nights.first()), nights.rows());
        inFolder(next(heap, folder.toString(), nights), nights.rows());
        return taken;
    }

    private Loaded next(String heap, String graph, Nights nights) throws IOException, InterruptedException {
        Loaded loaded = processes.load(heap, mirror, graph, nights.next());
        Checks.expect("edges removed", loaded.count("/removed/edges"), changed(nights.rows()));
        nexts.add(loaded);
        return loaded;
    }

    private static Timing inFolder(Loaded loaded, int rows) {
        Checks.expect(
                "employees",
                loaded.report().requiredAt("/graph/vertices/employee").asLong(),
                rows);
        Checks.expect("edges", loaded.count("/graph/edges"), rows);
        return loaded.taken();
    }

    private static Timing onServer(Timing taken, Neo4jServer server, int rows) {
        Checks.expect(
                "employees", server.ask("MATCH (n:employee) RETURN count(n)").asLong(), rows);
        Checks.expect("edges", server.ask("MATCH ()-[e]->() RETURN count(e)").asLong(), rows);
        return taken;
    }

    private long size() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
