package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.UUID;

/** NiFi's REST API. An answer that is no success fails an assertion. */
final class NifiApi {
    static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String base;

    NifiApi(String base) {
        this.base = base;
    }

    static ObjectNode object() {
        return JSON.createObjectNode();
    }

    JsonNode get(String path) {
        return send("GET", path, "application/json", "");
    }

    JsonNode put(String path, JsonNode body) {
        return send("PUT", path, "application/json", body.toString());
    }

    JsonNode post(String path, JsonNode body) {
        return send("POST", path, "application/json", body.toString());
    }

    JsonNode delete(String path) {
        return send("DELETE", path, "application/json", "");
    }

    JsonNode postForm(String path, Map<String, String> fields) {
        String boundary = UUID.randomUUID().toString();
        StringBuilder form = new StringBuilder();
        fields.forEach((name, value) -> form.append(
                "--%s\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n".formatted(boundary, name, value)));
        return send("POST", path, "multipart/form-data; boundary=" + boundary, form + "--" + boundary + "--\r\n");
    }

    /** Starts one of NiFi's long-running requests, and returns it once it is complete. */
    JsonNode complete(String path, JsonNode body) {
        String request = path + "/" + post(path, body).at("/request/requestId").asText();
        Await.until(() ->
                assertThat(get(request).at("/request/complete").asBoolean()).isTrue());
        JsonNode done = delete(request).get("request");
        assertThat(done.path("failureReason").textValue()).isNull();
        return done;
    }

    private JsonNode send(String method, String path, String type, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + path))
                .header("Content-Type", type)
                .method(method, BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                client.sendAsync(request, BodyHandlers.ofString()).join();
        assertThat(response.statusCode())
                .as("%s %s: %s", method, path, response.body())
                .isBetween(200, 299);
        try {
            return JSON.readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
