package io.nifigraflo.server;

import static io.nifigraflo.server.NifiApi.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** A template on the canvas, handled as a user would. */
record Group(NifiApi api, String id) {

    /** Uploads a flow definition. */
    static Group upload(NifiApi api, String name, String definition) {
        return new Group(api, "root").uploadWithin(name, definition);
    }

    static Group empty(NifiApi api, String name) {
        ObjectNode group = object();
        group.putObject("revision").put("version", 0);
        group.putObject("component")
                .put("name", name)
                .putObject("position")
                .put("x", 0)
                .put("y", 0);
        return new Group(
                api,
                api.post("/process-groups/root/process-groups", group).get("id").asText());
    }

    Group uploadWithin(String name, String definition) {
        JsonNode group = api.postForm(
                "/process-groups/" + id + "/process-groups/upload",
                Map.of("groupName", name, "positionX", "0", "positionY", "0", "clientId", "test", "file", definition));
        return new Group(api, group.get("id").asText());
    }

    Group set(Map<String, String> parameters) {
        String context =
                api.get("/process-groups/" + id).at("/parameterContext/id").asText();
        JsonNode declared = api.get("/parameter-contexts/" + context);
        assertThat(declared.at("/component/parameters").findValuesAsText("name"))
                .containsAll(parameters.keySet());
        ObjectNode update = changeOf(declared);
        ArrayNode values = update.withObjectProperty("component").putArray("parameters");
        parameters.forEach((name, value) -> values.addObject()
                .putObject("parameter")
                .put("name", name)
                .put("sensitive", name.endsWith("Password"))
                .put("value", value));
        api.complete("/parameter-contexts/" + context + "/update-requests", update);
        return this;
    }

    /** Adds an embedded store, and points the PutGraph at it. */
    Group writeToFolder(String directory) {
        return use(
                "Write the graph",
                "Graph Store",
                "io.nifigraflo.store.embedded.EmbeddedGraphStore",
                Map.of("Directory", directory));
    }

    /** Adds a controller service, and points a processor's property at it. */
    Group use(String processor, String property, String type, Map<String, String> properties) {
        ObjectNode service = object();
        service.putObject("revision").put("version", 0);
        properties.forEach(service.putObject("component").put("type", type).putObject("properties")::put);
        String added = api.post("/process-groups/" + id + "/controller-services", service)
                .get("id")
                .asText();
        return configure(processor, property, added);
    }

    Group configure(String name, String property, String value) {
        JsonNode processor = processor(name);
        ObjectNode update = changeOf(processor);
        update.withObject("/component/config/properties").put(property, value);
        api.put("/processors/" + processor.get("id").asText(), update);
        return this;
    }

    /** @param state {@code RUNNING} or {@code STOPPED} */
    void setState(String name, String state) {
        JsonNode processor = processor(name);
        ObjectNode update = object().put("state", state);
        update.set("revision", processor.get("revision"));
        api.put("/processors/" + processor.get("id").asText() + "/run-status", update);
    }

    /** What the canvas shows on a processor, each as its level and its message. */
    List<String> bulletins(String name) {
        return processor(name)
                .path("bulletins")
                .valueStream()
                .map(entity -> entity.at("/bulletin/level").asText() + " "
                        + entity.at("/bulletin/message").asText())
                .toList();
    }

    private static ObjectNode changeOf(JsonNode entity) {
        ObjectNode change = object().put("id", entity.get("id").asText());
        change.set("revision", entity.get("revision"));
        change.putObject("component").put("id", entity.get("id").asText());
        return change;
    }

    /** Enables the services, once every component is valid and none is a ghost. */
    Group enable() {
        awaitValid("controller-services");
        setServices("ENABLED");
        awaitValid("processors");
        return this;
    }

    Group start() {
        api.put("/flow/process-groups/" + id, object().put("id", id).put("state", "RUNNING"));
        return this;
    }

    /** Stops the processors and disables the services. */
    void shutDown() {
        api.put("/flow/process-groups/" + id, object().put("id", id).put("state", "STOPPED"));
        Await.until(() -> assertThat(status().get("activeThreadCount").asInt()).isZero());
        Await.until(() -> setServices("DISABLED"));
    }

    /** NiFi keeps validating and saving a stopped group, which would slow all later tests. */
    void remove() {
        shutDown();
        if (queued() == 0) {
            String path = "/process-groups/" + id;
            Await.until(() -> api.delete(path + "?version=" + api.get(path).at("/revision/version")));
        }
    }

    /** Adds a ReadFolder to this group, and connects it to the input port of a group within. */
    void feedPortFrom(String folder, Group within) {
        ObjectNode reader = object();
        reader.putObject("revision").put("version", 0);
        reader.putObject("component")
                .put("type", "io.nifigraflo.processors.folder.ReadFolder")
                .withObject("/config/properties")
                .put("Folder", folder)
                .put("Stall Time", "2 sec");
        String readerId = api.post("/process-groups/" + id + "/processors", reader)
                .get("id")
                .asText();
        String portId = api.get("/process-groups/" + within.id() + "/input-ports")
                .at("/inputPorts/0/id")
                .asText();
        ObjectNode connection = object();
        connection.putObject("revision").put("version", 0);
        ObjectNode ends = connection.putObject("component");
        ends.putObject("source").put("id", readerId).put("groupId", id).put("type", "PROCESSOR");
        ends.putObject("destination")
                .put("id", portId)
                .put("groupId", within.id())
                .put("type", "INPUT_PORT");
        ends.putArray("selectedRelationships").add("success");
        api.post("/process-groups/" + id + "/connections", connection);
    }

    private void setServices(String state) {
        api.put(
                "/flow/process-groups/" + id + "/controller-services",
                object().put("id", id).put("state", state));
        Await.until(() -> assertThat(entities("controller-services"))
                .allMatch(service -> service.at("/component/state").asText().equals(state)));
    }

    void awaitValid(String kind) {
        Await.until(() -> assertThat(entities(kind)).isNotEmpty().allSatisfy(entity -> {
            JsonNode component = entity.get("component");
            assertThat(component.get("extensionMissing").asBoolean()).isFalse();
            assertThat(component.get("validationStatus").asText())
                    .as("%s: %s", component.get("name"), component.get("validationErrors"))
                    .isEqualTo("VALID");
        }));
    }

    /** @param kind {@code processors} or {@code controller-services} */
    List<JsonNode> entities(String kind) {
        JsonNode list = kind.equals("controller-services")
                ? api.get("/flow/process-groups/" + id + "/" + kind + "?includeDescendantGroups=true")
                        .get("controllerServices")
                : api.get("/process-groups/" + id + "/" + kind + "?includeDescendantGroups=true")
                        .get(kind);
        return list.valueStream().toList();
    }

    JsonNode processor(String name) {
        return entities("processors").stream()
                .filter(processor -> processor.at("/component/name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Presses Verify on a stopped processor, and returns the steps. */
    List<JsonNode> verify(String name) {
        JsonNode processor = processor(name);
        String processorId = processor.get("id").asText();
        ObjectNode request = object();
        request.putObject("request")
                .put("componentId", processorId)
                .set("properties", processor.at("/component/config/properties"));
        request.withObject("/request/attributes");
        return api.complete("/processors/" + processorId + "/config/verification-requests", request)
                .get("results")
                .valueStream()
                .toList();
    }

    /** The number of FlowFiles in the group's queues. */
    int queued() {
        return status().get("flowFilesQueued").asInt();
    }

    /** The number of FlowFiles that wait for one processor. */
    int queuedFor(String name) {
        return status().findValues("connectionStatusSnapshot").stream()
                .filter(queue -> queue.get("destinationName").asText().equals(name))
                .mapToInt(queue -> queue.get("flowFilesQueued").asInt())
                .sum();
    }

    /** What the counters of the group's PutGraph add up to for edges. */
    long edgesWritten() {
        String putGraph = processor("Write the graph").get("id").asText();
        return api.get("/counters")
                .at("/counters/aggregateSnapshot/counters")
                .valueStream()
                .filter(counter -> counter.get("context").asText().contains(putGraph))
                .filter(counter -> counter.get("name").asText().startsWith("Edges written"))
                .mapToLong(counter -> counter.get("valueCount").asLong())
                .sum();
    }

    private JsonNode status() {
        return api.get("/flow/process-groups/" + id + "/status").at("/processGroupStatus/aggregateSnapshot");
    }
}
