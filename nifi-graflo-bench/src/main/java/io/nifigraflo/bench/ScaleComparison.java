package io.nifigraflo.bench;

import static io.nifigraflo.bench.BenchFlow.ENTITY;
import static io.nifigraflo.bench.BenchFlow.INPUT;
import static io.nifigraflo.bench.BenchFlow.RELATIONSHIP;

import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.templates.Canvas.Component;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The cost of a row among many and among four times as many, through all three processors. Half are objects, and half relations between them. */
record ScaleComparison(Workshop workshop) {
    private static final String RELATIONS = "relations";
    private static final int GROWTH = 4;

    void run(int rows, Rounds rounds, Report report) throws Exception {
        try (ServerProcess server = new ServerProcess(Duration.ZERO)) {
            BenchFlow flow = workshop.newFlow();
            Component vertices = flow.mapper("RouteVertexByType");
            Component edges = flow.mapper("BuildDynamicEdge");
            Component put = flow.putGraph(server.arango().store(flow));
            flow.connect(vertices, put, ENTITY);
            flow.connect(edges, put, ENTITY, RELATIONSHIP);
            Engine engine = workshop.start(flow.feed(INPUT, vertices).feed(RELATIONS, edges));

            Side warmUp = side(engine, server, rows / 2);
            for (int round = 0; round < rounds.warmUps(); round++) {
                warmUp.run();
            }
            Side small = side(engine, server, Math.multiplyExact(rows / 2, 5));
            Side large = side(engine, server, Math.multiplyExact(rows / 2, 5 * GROWTH));
            report.times(
                    rounds.fewer(5).compare(() -> large.run().dividedBy(GROWTH), small),
                    Target.atMost(1.1),
                    Target.atMost(1.1));
        }
    }

    private Side side(Engine engine, ServerProcess server, int rowsEach) throws IOException {
        Input relations = workshop.write(Table.relations(rowsEach, rowsEach));
        FlowRun run = new FlowRun(engine, List.of(workshop.write(Table.objects(rowsEach))), outputs -> {
            Checks.expect("records written", Checks.written(outputs), 2L * rowsEach);
            // PutGraph also sends the ends of the edges, in case they are missing.
            Checks.expectAtLeast("documents at the server", server.takeTally().documents(), 2L * rowsEach);
        });
        return () -> {
            relations.enqueue(engine, RELATIONS);
            return run.run();
        };
    }
}
