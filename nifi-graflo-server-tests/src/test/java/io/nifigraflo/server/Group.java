package io.nifigraflo.server;

import static io.nifigraflo.server.NifiApi.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** A template on the canvas, handled as a user would. */
record Group(NifiApi api, String id) {

    /** Uploads a shipped template. Its parameter context takes the given name, so that each copy has its own. */
    static Group upload(NifiApi api, String template, String name) throws IOException {
        String definition = Files.readString(NifiServer.HOME.resolve("templates/" + template + ".json"))
                .replace('"' + template + '"', '"' + name + '"');
        JsonNode group = api.postForm(
                "/process-groups/root/process-groups/upload",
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
        ObjectNode service = object();
        service.putObject("revision").put("version", 0);
        service.putObject("component")
                .put("type", "io.nifigraflo.store.embedded.EmbeddedGraphStore")
                .putObject("properties")
                .put("Directory", directory);
        String store = api.post("/process-groups/" + id + "/controller-services", service)
                .get("id")
                .asText();
        JsonNode putGraph = processor("Write the graph");
        ObjectNode update = changeOf(putGraph);
        update.withObject("/component/config/properties").put("Graph Store", store);
        api.put("/processors/" + putGraph.get("id").asText(), update);
        return this;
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

    /** @param kind {@code processors}, {@code connections} or {@code controller-services} */
    List<JsonNode> entities(String kind) {
        JsonNode list = kind.equals("controller-services")
                ? api.get("/flow/process-groups/" + id + "/" + kind).get("controllerServices")
                : api.get("/process-groups/" + id + "/" + kind).get(kind);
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
