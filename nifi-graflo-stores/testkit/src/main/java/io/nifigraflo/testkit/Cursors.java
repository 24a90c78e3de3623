package io.nifigraflo.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stand-in's cursor API. */
final class Cursors {
    private static final int DEFAULT_BATCH_SIZE = 1000;

    private final Map<String, Cursor> open = new HashMap<>();
    private long lastId;

    private record Cursor(
            Iterator<JsonNode> results,
            int batchSize,
            @Nullable Integer count) {}

    Answer create(StoredDatabase database, JsonNode request) {
        Query query = new Query(request.path("query").asText(), request.path("bindVars"));
        Json.allowOnly(request, "query", "bindVars", "batchSize", "count");
        List<JsonNode> results = query.run(database);
        String id = Long.toString(++lastId);
        int batchSize = request.path("batchSize").asInt(DEFAULT_BATCH_SIZE);
        open.put(
                id,
                new Cursor(results.iterator(), batchSize, request.path("count").asBoolean() ? results.size() : null));
        return Answer.ok(201, nextBatch(id));
    }

    ObjectNode nextBatch(String id) {
        Cursor cursor = open.remove(id);
        if (cursor == null) {
            throw new ServerError(404, 1600, "cursor not found");
        }
        ObjectNode batch = Json.object();
        ArrayNode results = batch.putArray("result");
        while (results.size() < cursor.batchSize() && cursor.results().hasNext()) {
            results.add(cursor.results().next());
        }
        if (cursor.count() != null) {
            batch.put("count", cursor.count());
        }
        if (cursor.results().hasNext()) {
            open.put(id, cursor);
            batch.put("id", id);
        }
        return batch.put("hasMore", cursor.results().hasNext());
    }

    void forgetAll() {
        open.clear();
    }
}
