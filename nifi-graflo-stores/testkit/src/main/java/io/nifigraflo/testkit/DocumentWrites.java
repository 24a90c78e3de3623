package io.nifigraflo.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stand-in's insert API, and the errors that a test may put on its items. */
final class DocumentWrites {
    private static final int BACKEND_UNAVAILABLE = 1478;

    private final Random random = new Random(1);
    private final Set<String> refusedKeys = new HashSet<>();
    private double conflictShare;

    void conflictOn(double share) {
        conflictShare = share;
    }

    void refuseKey(String key) {
        refusedKeys.add(key);
    }

    Answer insert(StoredCollection collection, Call call, @Nullable Fault fault) {
        call.allowParameters("overwriteMode", "keepNull", "mergeObjects", "waitForSync");
        Overwrite overwrite = Overwrite.of(call);
        boolean synced = call.flag("waitForSync", false)
                || collection.properties().path("waitForSync").asBoolean();
        int status = synced ? 201 : 202;
        boolean losesLast = fault == Fault.SHORT_ANSWER || fault == Fault.ITEM_ERROR_WITHOUT_MESSAGE;
        if (!call.body().isArray()) {
            if (losesLast) {
                throw new ServerError(503, BACKEND_UNAVAILABLE, "a cluster backend could not be reached");
            }
            return Answer.json(status, insertOne(collection, call.body(), overwrite));
        }
        ArrayNode items = Json.array();
        ObjectNode errorCounts = Json.object();
        for (int i = 0; i < call.body().size() - (losesLast ? 1 : 0); i++) {
            try {
                items.add(insertOne(collection, call.body().get(i), overwrite));
            } catch (ServerError error) {
                items.add(error.asItem());
                String number = error.asItem().path("errorNum").asText();
                errorCounts.put(number, errorCounts.path(number).asInt() + 1);
            }
        }
        if (fault == Fault.ITEM_ERROR_WITHOUT_MESSAGE) {
            items.addObject().put("error", true).put("errorNum", BACKEND_UNAVAILABLE);
        }
        Answer answer = Answer.json(status, items);
        return errorCounts.isEmpty() ? answer : answer.withHeader("x-arango-error-codes", errorCounts.toString());
    }

    private ObjectNode insertOne(StoredCollection collection, JsonNode document, Overwrite overwrite) {
        if (random.nextDouble() < conflictShare) {
            throw new ServerError(409, 1200, "write-write conflict");
        }
        if (refusedKeys.contains(document.path("_key").asText())) {
            throw new ServerError(400, 1620, "Schema validation failed");
        }
        return collection.insert(document, overwrite);
    }
}
