package io.nifigraflo.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifigraflo.cli.engine.Flow;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.nifi.flow.VersionedExternalFlow;

/** Builds the small flows that are measured. An output port has the name of the relationship that leads to it. */
final class FlowBuilder {
    static final String INPUT = "input";
    static final String ENTITY = "entity";
    static final String RELATIONSHIP = "relationship";
    static final String SUCCESS = "success";
    static final String FAULTS = "faults";

    private static final String NAME = "bench";
    private static final String RECORD_NAR = "nifi-record-serialization-services-nar";
    private static final String OUR_NAR = "nifi-graflo-nar";

    private final ObjectMapper json = new ObjectMapper();
    private final ObjectNode flow = json.createObjectNode();
    private final ObjectNode group = flow.putObject("flowContents");
    private final Map<String, Component> outputPorts = new HashMap<>();
    private final Path manifest;

    record Component(ObjectNode json) {
        Component set(String property, String value) {
            json.withObjectProperty("properties").put(property, value);
            return this;
        }

        Component set(String property, Component service) {
            json.withObjectProperty("propertyDescriptors")
                    .putObject(property)
                    .put("name", property)
                    .put("identifiesControllerService", true);
            return set(property, service.id());
        }

        Component terminate(String relationship) {
            json.withArrayProperty("autoTerminatedRelationships").add(relationship);
            return this;
        }

        private String id() {
            return json.get("identifier").asText();
        }
    }

    FlowBuilder(Path manifest) {
        this.manifest = manifest;
        group.put("identifier", NAME).put("name", NAME).put("parameterContextName", NAME);
        group.putObject("position");
        flow.putObject("parameterContexts").putObject(NAME).put("name", NAME).putArray("parameters");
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

    FlowBuilder feed(String port, Component processor) {
        connect(port("inputPorts", "INPUT_PORT", port), processor, "");
        return this;
    }

    /**
     * A run triggers the first component only once. A funnel then passes on 10,000 FlowFiles,
     * and the processor runs until it has taken them all.
     */
    FlowBuilder feedThroughFunnel(String port, Component processor) {
        Component funnel = new Component(add("funnels", "FUNNEL", ""));
        connect(funnel, processor, "");
        return feed(port, funnel);
    }

    FlowBuilder expose(Component processor, String... relationships) {
        for (String relationship : relationships) {
            connect(processor, outputPort(relationship), relationship);
        }
        return this;
    }

    void connect(Component from, Component to, String... relationships) {
        ObjectNode connection = add("connections", "CONNECTION", "")
                .put("backPressureObjectThreshold", 0)
                .put("backPressureDataSizeThreshold", "0 B")
                .put("flowFileExpiration", "0 sec")
                .put("labelIndex", 0)
                .put("zIndex", 0);
        connection.set("selectedRelationships", json.valueToTree(List.of(relationships)));
        Map.of("source", from, "destination", to)
                .forEach((end, component) -> connection
                        .putObject(end)
                        .put("id", component.id())
                        .put("groupId", NAME)
                        .set("type", component.json().get("componentType")));
    }

    Flow build() {
        return new Flow(json.convertValue(flow, VersionedExternalFlow.class));
    }

    private Component ours(String type) {
        return processor(OUR_NAR, "io.nifigraflo.processors." + type).set("Manifest", manifest.toString());
    }

    private Component processor(String nar, String type) {
        Component processor = extension(add("processors", "PROCESSOR", type), nar, type);
        processor
                .json()
                .put("concurrentlySchedulableTaskCount", 1)
                .put("schedulingStrategy", "TIMER_DRIVEN")
                .put("schedulingPeriod", "0 sec")
                .put("executionNode", "ALL")
                .put("penaltyDuration", "1 sec")
                .put("yieldDuration", "1 sec")
                .put("runDurationMillis", 0)
                .putArray("autoTerminatedRelationships");
        return processor;
    }

    private Component service(String nar, String type) {
        return extension(add("controllerServices", "CONTROLLER_SERVICE", type), nar, type);
    }

    /** The engine takes the one version of the NAR that it has. */
    private static Component extension(ObjectNode component, String nar, String type) {
        component.put("type", type).put("bulletinLevel", "WARN");
        component
                .putObject("bundle")
                .put("group", nar.equals(OUR_NAR) ? "io.nifigraflo" : "org.apache.nifi")
                .put("artifact", nar)
                .put("version", "any");
        component.putObject("properties");
        component.putObject("propertyDescriptors");
        return new Component(component);
    }

    private Component outputPort(String name) {
        return outputPorts.computeIfAbsent(name, absent -> port("outputPorts", "OUTPUT_PORT", name));
    }

    private Component port(String list, String type, String name) {
        return new Component(add(list, type, name).put("type", type).put("concurrentlySchedulableTaskCount", 1));
    }

    private ObjectNode add(String list, String type, String name) {
        ObjectNode component = group.withArrayProperty(list)
                .addObject()
                .put("identifier", UUID.randomUUID().toString())
                .put("groupIdentifier", NAME)
                .put("componentType", type)
                .put("name", name);
        component.putObject("position");
        return component;
    }
}
