package io.nifigraflo.bench;

import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.templates.Canvas.Component;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.util.logging.LogManager;

/** PutGraph beside {@link Neo4jLoop}, on a real server. Our side goes first, and creates the constraints for both. */
record Neo4jComparison(Workshop workshop) {

    void run(int rows, Rounds rounds, Report report) throws Exception {
        // The driver announces each connection.
        LogManager.getLogManager().reset();
        Table links = Table.links(rows);
        Neo4jLoop loop = Neo4jLoop.ofLinks(workshop.write(links).file());
        try (Neo4jServer server =
                new Neo4jServer(workshop.newFolder()).atFullSpeed().start()) {
            BenchFlow flow = workshop.newFlow();
            Component store = flow.neo4jStore().set("URL", server.url()).set("Password", Neo4jServer.PASSWORD);
            Engine engine = workshop.start(flow.feedThroughFunnel(BenchFlow.INPUT, flow.putGraph(store)));
            Side ours = new FlowRun(engine, workshop.mapped("BuildDynamicEdge", links), outputs -> {});
            Side theirs = () -> loop.run(server);
            Rounds.Medians first = rounds.compare(
                    checked(anew(ours, server), server, rows), checked(anew(theirs, server), server, rows));
            report.rates(rows, "rows", first, null, Target.atLeast(1.5));
            Rounds.Medians again = rounds.compare(checked(ours, server, rows), checked(theirs, server, rows));
            new Report(report.comparison() + ", again").rates(rows, "rows", again, null, Target.atLeast(1));
        }
    }

    private static Side anew(Side side, Neo4jServer server) {
        return () -> {
            server.run("MATCH (n:service|queue) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1000 ROWS");
            return side.run();
        };
    }

    static Side checked(Side side, Neo4jServer server, int rows) {
        return () -> {
            Timing taken = side.run();
            Checks.expect(
                    "vertices",
                    server.ask("MATCH (n) WHERE n.note IS NOT NULL RETURN count(n)")
                            .asLong(),
                    2L * (rows / Table.LINKS_PER_ID));
            Checks.expect(
                    "edges",
                    server.ask("MATCH ()-[e]->() WHERE e.since IS :: DATE NOT NULL RETURN count(e)")
                            .asLong(),
                    rows);
            return taken;
        };
    }
}
