package io.nifigraflo.bench;

import static io.nifigraflo.bench.BenchFlow.ENTITY;
import static io.nifigraflo.bench.BenchFlow.INPUT;
import static io.nifigraflo.bench.BenchFlow.RELATIONSHIP;
import static io.nifigraflo.bench.BenchFlow.SUCCESS;
import static io.nifigraflo.bench.Checks.expect;
import static io.nifigraflo.bench.Checks.expectAtLeast;
import static io.nifigraflo.bench.Checks.records;
import static io.nifigraflo.bench.Target.atLeast;

import io.nifigraflo.cli.engine.Outputs;
import io.nifigraflo.templates.Canvas.Component;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;

/** The two mapping processors, beside NiFi's own record processors. */
record MappingComparisons(Workshop workshop, Rounds rounds, Report report) {

    void vertices(int rows) throws Exception {
        Input objects = workshop.write(Table.objects(rows));
        report.rates(rows, "rows", rounds.compare(route(objects, rows), partition(objects, rows)), atLeast(2.5));
    }

    void verticesWithStockReaderAndWriter(int rows) throws Exception {
        Input objects = workshop.write(Table.objects(rows));
        BenchFlow flow = workshop.newFlow();
        Component mapper = withStockReaderAndWriter(flow, flow.mapper("RouteVertexByType"));
        FlowRun ours = oneForOne(flow.expose(mapper, ENTITY), mapper, ENTITY, objects, rows);
        report.rates(rows, "rows", rounds.compare(ours, partition(objects, rows)), atLeast(1));
    }

    void edges(int rows) throws Exception {
        Input links = workshop.write(Table.links(rows));
        BenchFlow flow = workshop.newFlow();
        Component mapper = flow.mapper("BuildDynamicEdge");
        flow.feed(INPUT, mapper).expose(mapper, ENTITY, RELATIONSHIP);
        FlowRun ours = new FlowRun(workshop.start(flow), List.of(links), outputs -> {
            expect("edges", records(outputs, RELATIONSHIP), rows);
            expectAtLeast("vertices", records(outputs, ENTITY), 2L * (rows / Table.LINKS_PER_ID));
        });

        BenchFlow stock = workshop.newFlow();
        Component convert = withStockReaderAndWriter(stock, stock.stockProcessor("ConvertRecord"));
        FlowRun baseline = oneForOne(stock, convert, SUCCESS, links, rows);
        report.rates(rows, "rows", rounds.compare(ours, baseline), atLeast(1));
    }

    /** A Stateless flow has one thread, so the second task is a copy of the flow, as in a Stateless process group. */
    void twoTasks(int rows) throws Exception {
        Input objects = workshop.write(Table.objects(rows));
        FlowRun first = route(objects, rows);
        FlowRun second = route(objects, rows);
        Rounds.Medians medians = rounds.compare(() -> together(first, second).dividedBy(2), first);
        report.rates(rows, "rows", medians, null, atLeast(1.7));
    }

    private static Timing together(FlowRun first, FlowRun second) throws Exception {
        first.enqueue();
        second.enqueue();
        Timing start = Timing.now();
        FutureTask<Outputs> beside = new FutureTask<>(second.engine()::run);
        Thread.ofPlatform().daemon().start(beside);
        try (Outputs ofFirst = first.engine().run();
                Outputs ofSecond = beside.get()) {
            Timing taken = Timing.since(start);
            first.verify(ofFirst);
            second.verify(ofSecond);
            return taken;
        }
    }

    private FlowRun route(Input objects, int rows) throws IOException {
        BenchFlow flow = workshop.newFlow();
        Component mapper = flow.mapper("RouteVertexByType");
        return oneForOne(flow.expose(mapper, ENTITY), mapper, ENTITY, objects, rows);
    }

    private FlowRun partition(Input objects, int rows) throws IOException {
        BenchFlow flow = workshop.newFlow();
        Component partition = flow.stockProcessor("PartitionRecord")
                .set("record-reader", flow.stockReader())
                .set("record-writer", flow.stockWriter())
                .set("type", "/type")
                .terminate("original");
        return oneForOne(flow, partition, SUCCESS, objects, rows);
    }

    /** A run in which each row must leave the port as one record. */
    private FlowRun oneForOne(BenchFlow flow, Component processor, String port, Input input, int rows)
            throws IOException {
        return new FlowRun(
                workshop.start(flow.feed(INPUT, processor)),
                List.of(input),
                outputs -> expect("records", records(outputs, port), rows));
    }

    private static Component withStockReaderAndWriter(BenchFlow flow, Component processor) {
        return processor.set("Record Reader", flow.stockReader()).set("Record Writer", flow.stockWriter());
    }
}
