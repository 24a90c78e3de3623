package io.nifigraflo.store.arangodb;

import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Writes documents of one collection until each is stored or refused. Only those that met contention are sent again. */
final class Upsert {
    private static final int MAX_PAUSE_DOUBLINGS = 7;

    private final ArangoClient client;
    private final String action;
    private final String path;
    private final Map<String, String> parameters;
    private final List<Refusal> refusals = new ArrayList<>();

    private Upsert(ArangoClient client, String collection, OnExisting onExisting) {
        this.client = client;
        this.action = "write to the collection \"" + collection + "\"";
        this.path = "document/" + collection;
        this.parameters = Map.of(
                "overwriteMode",
                onExisting == OnExisting.UPDATE ? "update" : "ignore",
                "keepNull",
                "true",
                "mergeObjects",
                "false",
                "waitForSync",
                String.valueOf(client.settings().syncToDisk()));
    }

    static List<Refusal> run(ArangoClient client, List<Document> documents, OnExisting onExisting)
            throws ArangoException {
        return new Upsert(client, documents.getFirst().collection(), onExisting).settle(documents);
    }

    /** Sends no document at all, which the server checks for permission like any write. */
    static void checkPermission(ArangoClient client, String collection) throws ArangoException {
        client.send(new Upsert(client, collection, OnExisting.KEEP).call(Json.bytes(Json.array(List.of()))));
    }

    private List<Refusal> settle(List<Document> documents) throws ArangoException {
        List<Document> pending = send(documents);
        boolean stalled = pending.size() == documents.size();
        long lastProgress = System.nanoTime();
        for (int round = 0; !pending.isEmpty(); round++) {
            if (System.nanoTime() - lastProgress > client.settings().timeout().toNanos()) {
                throw ArangoException.unavailable(
                        "Could not " + action + ": other writers held " + pending.size()
                                + " of the documents for longer than the time-out (write conflict)",
                        null);
            }
            long longestPause = TimeUnit.MILLISECONDS.toNanos(1L << Math.min(round, MAX_PAUSE_DOUBLINGS));
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longestPause));
            List<Document> left = stalled ? sendFirstAlone(pending) : send(pending);
            stalled = left.size() == pending.size();
            if (!stalled) {
                lastProgress = System.nanoTime();
            }
            pending = left;
        }
        return refusals;
    }

    /** The server waits up to a second for the lock of a single document, but a millisecond for that of an array's item. */
    private List<Document> sendFirstAlone(List<Document> documents) throws ArangoException {
        List<Document> again = send(documents.subList(0, 1));
        List<Document> left = send(documents.subList(1, documents.size()));
        left.addAll(again);
        return left;
    }

    /** Returns the documents to send again. */
    private List<Document> send(List<Document> documents) throws ArangoException {
        List<Document> again = new ArrayList<>();
        int start = 0;
        while (start < documents.size()) {
            RequestBody body = new RequestBody(documents.subList(start, documents.size()));
            again.addAll(post(call(body.bytes()), documents.subList(start, start + body.count())));
            start += body.count();
        }
        return again;
    }

    private List<Document> post(Call call, List<Document> sent) throws ArangoException {
        List<ItemError> errors;
        try {
            errors = ItemError.scan(client.send(call), sent.size());
        } catch (IOException e) {
            throw call.unreadableAnswer();
        } catch (ArangoException e) {
            return recover(e, sent);
        }
        List<Document> again = new ArrayList<>();
        List<Document> overLimit = new ArrayList<>();
        for (ItemError error : errors) {
            Document document = sent.get(error.index());
            if (ErrorNumbers.CONTENTION.contains(error.number())) {
                again.add(document);
            } else if (ErrorNumbers.BAD_DOCUMENT.contains(error.number())) {
                refuse(document, ArangoException.describe(error.number(), error.message()));
            } else if (error.number() == ErrorNumbers.RESOURCE_LIMIT && sent.size() > 1) {
                overLimit.add(document);
            } else {
                throw ArangoException.ofItem(action, error.number(), error.message());
            }
        }
        again.addAll(sendInHalves(overLimit));
        return again;
    }

    /** A request that fails whole over its size, or over one document, is halved until the cause stands alone. */
    private List<Document> recover(ArangoException failure, List<Document> sent) throws ArangoException {
        if (ErrorNumbers.CONTENTION.contains(failure.number())) {
            return sent;
        }
        boolean badDocument = failure.isTooLarge() || ErrorNumbers.BAD_DOCUMENT.contains(failure.number());
        if (sent.size() > 1 && (badDocument || failure.number() == ErrorNumbers.RESOURCE_LIMIT)) {
            return sendInHalves(sent);
        }
        if (!badDocument) {
            throw failure;
        }
        refusals.add(new Refusal(sent.getFirst().position(), failure.reason()));
        return List.of();
    }

    private List<Document> sendInHalves(List<Document> documents) throws ArangoException {
        List<Document> again = send(documents.subList(0, documents.size() / 2));
        again.addAll(send(documents.subList(documents.size() / 2, documents.size())));
        return again;
    }

    private void refuse(Document document, String error) {
        refusals.add(new Refusal(document.position(), "Could not " + action + ": " + error));
    }

    private Call call(byte[] body) {
        return Call.post(action, path, body).with(parameters);
    }
}
