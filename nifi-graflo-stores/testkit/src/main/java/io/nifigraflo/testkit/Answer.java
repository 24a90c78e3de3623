package io.nifigraflo.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;

/** An HTTP response of the stand-in. */
record Answer(int status, Map<String, String> headers, String body) {

    static Answer json(int status, JsonNode body) {
        return new Answer(status, Map.of("content-type", "application/json"), body.toString());
    }

    /** With the attributes that most successful answers have. */
    static Answer ok(int status, ObjectNode body) {
        return json(status, body.put("error", false).put("code", status));
    }

    static Answer proxyPage(int status) {
        return new Answer(status, Map.of("content-type", "text/html"), "<html><body>Back soon</body></html>");
    }

    Answer withHeader(String name, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(name, value);
        return new Answer(status, all, body);
    }
}
