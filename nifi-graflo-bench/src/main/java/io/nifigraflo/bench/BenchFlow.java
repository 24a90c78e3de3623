package io.nifigraflo.bench;

import io.nifigraflo.cli.engine.Flow;
import io.nifigraflo.templates.Canvas;
import io.nifigraflo.templates.Canvas.Component;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Builds the small flows that are measured. An output port has the name of the relationship that leads to it. */
final class BenchFlow {
    static final String INPUT = "input";
    static final String ENTITY = "entity";
    static final String RELATIONSHIP = "relationship";
    static final String SUCCESS = "success";
    static final String FAULTS = "faults";

    private static final String RECORD_NAR = "nifi-record-serialization-services-nar";
    private static final String OUR_NAR = "nifi-graflo-nar";

    private final Canvas canvas = new Canvas("bench", "");
    private final Map<String, Component> outputPorts = new HashMap<>();
    private final Path manifest;

    BenchFlow(Path manifest) {
        this.manifest = manifest;
    }

    /** RouteVertexByType or BuildDynamicEdge. */
    Component mapper(String type) {
        Component mapper = ours(type).terminate("original");
        connect(mapper, outputPort(FAULTS), "unmatched", "rejected", "failure");
        return mapper;
    }

    Component putGraph(Component store) {
        Component put = ours("PutGraph").set("Graph Store", store);
        connect(put, outputPort(FAULTS), "retry", "rejected", "failure");
        expose(put, SUCCESS);
        return put;
    }

    Component arangoStore() {
        return service(OUR_NAR, "io.nifigraflo.store.arangodb.ArangoGraphStore");
    }

    Component neo4jStore() {
        return service("nifi-graflo-store-neo4j-nar", "io.nifigraflo.store.neo4j.Neo4jGraphStore");
    }

    Component stockProcessor(String type) {
        Component processor = processor("nifi-standard-nar", "org.apache.nifi.processors.standard." + type);
        connect(processor, outputPort(FAULTS), "failure");
        expose(processor, SUCCESS);
        return processor;
    }

    /** CSVReader at its fastest: FastCSV, no inference, no trimming. */
    Component stockReader() {
        return service(RECORD_NAR, "org.apache.nifi.csv.CSVReader")
                .set("csv-reader-csv-parser", "fast-csv")
                .set("schema-access-strategy", "csv-header-derived")
                .set("CSV Format", "rfc-4180")
                .set("Skip Header Line", "true");
    }

    /** Like our own writer, it writes JSON Lines and leaves out nulls. */
    Component stockWriter() {
        return service(RECORD_NAR, "org.apache.nifi.json.JsonRecordSetWriter")
                .set("output-grouping", "output-oneline")
                .set("suppress-nulls", "always-suppress");
    }

    BenchFlow feed(String port, Component processor) {
        connect(canvas.inputPort(port, 0, 0), processor);
        return this;
    }

    /**
     * A run triggers the first component only once. A funnel then passes on 10,000 FlowFiles,
     * and the processor runs until it has taken them all.
     */
    BenchFlow feedThroughFunnel(String port, Component processor) {
        Component funnel = canvas.funnel(0, 0);
        connect(funnel, processor);
        return feed(port, funnel);
    }

    BenchFlow expose(Component processor, String... relationships) {
        for (String relationship : relationships) {
            connect(processor, outputPort(relationship), relationship);
        }
        return this;
    }

    void connect(Component from, Component to, String... relationships) {
        canvas.connect(from, to, relationships);
    }

    Flow build() {
        return new Flow(canvas.json());
    }

    private Component ours(String type) {
        return processor(OUR_NAR, "io.nifigraflo.processors." + type).set("Manifest", manifest.toString());
    }

    private Component processor(String nar, String type) {
        return canvas.processor(type, nar, type, 0, 0);
    }

    private Component service(String nar, String type) {
        return canvas.service(type, nar, type);
    }

    private Component outputPort(String name) {
        return outputPorts.computeIfAbsent(name, absent -> canvas.outputPort(name, 0, 0));
    }
}
