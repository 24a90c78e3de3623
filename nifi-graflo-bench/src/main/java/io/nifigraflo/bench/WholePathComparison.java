package io.nifigraflo.bench;

import static io.nifigraflo.bench.BenchFlow.ENTITY;
import static io.nifigraflo.bench.BenchFlow.INPUT;
import static io.nifigraflo.bench.BenchFlow.RELATIONSHIP;

import com.arangodb.ArangoDB;
import com.arangodb.ArangoDatabase;
import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.templates.Canvas.Component;
import io.nifigraflo.testkit.ArangoStandIn;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A CSV file of links through BuildDynamicEdge and PutGraph to ArangoDB, beside {@link ArangoLoader}. */
record WholePathComparison(Workshop workshop) {
    private static final int SAMPLE_ROWS = 3000;

    void run(int rows, Rounds rounds, Report report) throws Exception {
        checkSameDocuments();
        Input links = workshop.write(Table.links(rows));
        long elements = rows + 2L * (rows / Table.LINKS_PER_ID);
        try (ServerProcess server = new ServerProcess(Duration.ZERO)) {
            ArangoDB driver = server.arango().driver();
            Side baseline = () -> {
                Timing taken = ArangoLoader.load(
                        links.file(), driver.db(server.arango().database()));
                Checks.expect("documents at the server", server.takeTally().documents(), elements);
                return taken;
            };
            Side ours = new FlowRun(start(server.arango()), List.of(links), outputs -> {
                Checks.expectAtLeast("records written", Checks.written(outputs), elements);
                Checks.expectAtLeast(
                        "documents at the server", server.takeTally().documents(), elements);
            });
            try {
                report.rates(rows, "rows", rounds.compare(ours, baseline), Target.atLeast(0.8), Target.atLeast(1));
            } finally {
                driver.shutdown();
            }
        }
    }

    /** The timed runs' server keeps nothing, so both sides first load a sample into the stand-in, which does. */
    private void checkSameDocuments() throws Exception {
        Input sample = workshop.write(Table.links(SAMPLE_ROWS));
        try (ArangoStandIn standIn = ArangoStandIn.start()) {
            Arango arango = new Arango(URI.create(standIn.url()), "bench", "root", "");
            new FlowRun(start(arango), List.of(sample), outputs -> {}).run();
            Map<String, Map<String, JsonNode>> ours = standIn.snapshot(arango.database());
            ArangoDB driver = arango.driver();
            try {
                ArangoDatabase database = driver.db(arango.database());
                ours.forEach((name, documents) -> database.collection(name).deleteDocuments(documents.keySet()));
                ArangoLoader.load(sample.file(), database);
            } finally {
                driver.shutdown();
            }
            if (!ours.equals(standIn.snapshot(arango.database()))) {
                throw new IllegalStateException("the two sides do not store the same documents");
            }
        }
    }

    private Engine start(Arango arango) throws IOException {
        BenchFlow flow = workshop.newFlow();
        Component store = arango.store(flow);
        Arango.ONE_AT_A_TIME.forEach(store::set);
        Component mapper = flow.mapper("BuildDynamicEdge");
        flow.connect(mapper, flow.putGraph(store), ENTITY, RELATIONSHIP);
        return workshop.start(flow.feed(INPUT, mapper));
    }
}
