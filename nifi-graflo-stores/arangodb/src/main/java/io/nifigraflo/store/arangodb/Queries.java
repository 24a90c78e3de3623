package io.nifigraflo.store.arangodb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Runs read-only AQL. The text of a query is always a constant: names and values are bind parameters. */
final class Queries {
    private static final int PAGE_SIZE = 1000;

    private Queries() {}

    /** All results of a query over the collection that it calls {@code @@collection}. */
    static List<JsonNode> run(ArangoClient client, String collection, String query, ObjectNode bindings)
            throws ArangoException {
        String action = "read the collection \"" + collection + "\"";
        ObjectNode request = Json.object().put("query", query).put("batchSize", PAGE_SIZE);
        request.set("bindVars", bindings.put("@collection", collection));
        List<JsonNode> results = new ArrayList<>();
        JsonNode page = client.ask(Call.post(action, "cursor", request));
        page.path("result").forEach(results::add);
        while (page.path("hasMore").asBoolean()) {
            // Asking twice would skip a page.
            page = client.askOnce(Call.post(action, "cursor/" + page.path("id").asText()));
            page.path("result").forEach(results::add);
        }
        return results;
    }
}
