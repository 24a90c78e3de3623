package io.nifigraflo.bench;

import static io.nifigraflo.bench.BenchFlow.INPUT;
import static io.nifigraflo.bench.BenchFlow.SUCCESS;
import static io.nifigraflo.bench.Checks.expect;
import static io.nifigraflo.bench.Checks.written;
import static io.nifigraflo.bench.Target.atLeast;
import static io.nifigraflo.bench.Target.atMost;

import com.arangodb.ArangoDB;
import com.arangodb.ArangoDatabase;
import io.nifigraflo.bench.AcknowledgingServer.Tally;
import io.nifigraflo.bench.Rounds.Medians;
import io.nifigraflo.bench.Rounds.Side;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.templates.Canvas.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.apache.nifi.flowfile.FlowFile;

/** PutGraph with the ArangoDB store, fed with what RouteVertexByType gave beforehand. */
record ArangoComparisons(Workshop workshop, Rounds rounds, Report report) {
    private static final String DOCUMENTS = "documents";
    private static final int SMALL_FLOWFILES = 10_000;
    private static final int COUNTERS = 3_500;
    private static final int COUNTER_WRITES = 50_000;

    void client(int documents) throws Exception {
        List<Input> vertices = mapped(Table.objects(documents));
        try (ServerProcess server = new ServerProcess(Duration.ZERO)) {
            ArangoDB driver = server.arango().driver();
            try {
                DriverLoop loop = new DriverLoop(driver.db(server.arango().database()), vertices);
                Callable<Long> received = () -> server.takeTally().documents();
                Medians medians = rounds.compare(
                        arriving(
                                put(start(server.arango(), Arango.ONE_AT_A_TIME), vertices, documents),
                                received,
                                documents),
                        arriving(loop::run, received, documents));
                report.rates(documents, DOCUMENTS, medians, atLeast(0.8));
                report.figure(
                        "documents per CPU-second", documents / medians.ours().cpuSeconds(), atLeast(300_000));
            } finally {
                driver.shutdown();
            }
        }
    }

    void latency(int documents) throws Exception {
        List<Input> vertices = mapped(Table.objects(documents));
        try (ServerProcess server = new ServerProcess(Duration.ofMillis(5))) {
            Engine concurrent = start(server.arango(), Map.of());
            Engine serial = start(server.arango(), Arango.ONE_AT_A_TIME);
            Callable<Long> received = () -> server.takeTally().documents();
            Medians medians = rounds.compare(
                    arriving(put(concurrent, vertices, documents), received, documents),
                    arriving(put(serial, vertices, documents), received, documents));
            report.rates(documents, DOCUMENTS, medians, null, atLeast(2));
            checkOrder(concurrent, server);
        }
    }

    /** Each key is written several times in a batch, and in every batch. */
    private void checkOrder(Engine engine, ServerProcess server) throws Exception {
        put(engine, mapped(Table.counters(COUNTER_WRITES, COUNTERS)), COUNTER_WRITES)
                .run();
        Tally tally = server.takeTally();
        report.figure("writes out of order", (double) tally.overtaken(), atMost(0));
        expect(
                "as the sum of the counters' last values",
                tally.counterSum(),
                LongStream.range(COUNTER_WRITES - COUNTERS, COUNTER_WRITES).sum());
    }

    /** Our side goes first, and creates the collections and indexes for both. Each run finds them empty. */
    void realServer(int documents) throws Exception {
        Arango arango = Arango.scratchOnGivenServer();
        List<Input> vertices = mapped(Table.objects(documents));
        ArangoDB driver = arango.driver();
        ArangoDatabase database = driver.db(arango.database());
        database.create();
        try {
            DriverLoop loop = new DriverLoop(database, vertices);
            Callable<Long> stored = () -> {
                long count = 0;
                for (String name : loop.collections()) {
                    count += database.collection(name).count().getCount();
                    database.collection(name).truncate();
                }
                return count;
            };
            Medians medians = rounds.compare(
                    arriving(put(start(arango, Arango.ONE_AT_A_TIME), vertices, documents), stored, documents),
                    arriving(loop::run, stored, documents));
            report.rates(documents, DOCUMENTS, medians, null, null);
        } finally {
            database.drop();
            driver.shutdown();
        }
    }

    void smallFlowFiles() throws Exception {
        List<Input> singles = oneRecordEach(mapped(Table.objects(SMALL_FLOWFILES)));
        try (ServerProcess server = new ServerProcess(Duration.ZERO)) {
            FlowRun run = new FlowRun(start(server.arango(), Map.of()), singles, outputs -> {
                expect("FlowFiles on success", outputs.at(SUCCESS).size(), SMALL_FLOWFILES);
                for (FlowFile flowFile : outputs.at(SUCCESS)) {
                    expect("record written", Long.parseLong(flowFile.getAttribute(Attributes.WRITTEN)), 1);
                }
            });
            List<Long> requests = new ArrayList<>();
            Callable<Long> received = () -> {
                Tally tally = server.takeTally();
                requests.add(tally.requests());
                return tally.documents();
            };
            Timing median = rounds.alone(arriving(run, received, SMALL_FLOWFILES));
            report.rates(SMALL_FLOWFILES, "FlowFiles", new Medians(median, null), null, null);
            report.figure(
                    "write requests, worst run",
                    requests.stream().mapToDouble(Long::doubleValue).max().orElseThrow(),
                    atMost(200));
        }
    }

    /** Takes turns among the types, which is the hardest order to batch. */
    private List<Input> oneRecordEach(List<Input> vertices) throws IOException {
        List<List<String>> byType = new ArrayList<>();
        for (Input input : vertices) {
            byType.add(Files.readAllLines(input.file()));
        }
        Path folder = workshop.newFolder();
        List<Input> singles = new ArrayList<>();
        for (int line = 0; line < SMALL_FLOWFILES; line++) {
            for (int type = 0; type < byType.size(); type++) {
                if (line < byType.get(type).size()) {
                    Path file = Files.writeString(
                            folder.resolve(type + "-" + line), byType.get(type).get(line));
                    singles.add(new Input(file, vertices.get(type).attributes()));
                }
            }
        }
        return singles;
    }

    /** The side, and a check at the server's end. */
    private static Side arriving(Side side, Callable<Long> sinceLastRun, int documents) {
        return () -> {
            Timing taken = side.run();
            expect("documents at the server", sinceLastRun.call(), documents);
            return taken;
        };
    }

    private static FlowRun put(Engine engine, List<Input> inputs, int records) {
        return new FlowRun(engine, inputs, outputs -> expect("records written", written(outputs), records));
    }

    private Engine start(Arango arango, Map<String, String> storeProperties) throws IOException {
        BenchFlow flow = workshop.newFlow();
        Component store = arango.store(flow);
        storeProperties.forEach(store::set);
        return workshop.start(flow.feedThroughFunnel(INPUT, flow.putGraph(store)));
    }

    private List<Input> mapped(Table table) throws IOException, InterruptedException {
        return workshop.mapped("RouteVertexByType", table);
    }
}
