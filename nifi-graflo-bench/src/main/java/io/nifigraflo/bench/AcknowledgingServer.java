package io.nifigraflo.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A program that answers like ArangoDB, on loopback, and stores nothing but counters' values and the ledger.
 * Its argument is the latency of a write, in nanoseconds. It prints its port, then a {@link Tally} for each line of input, and ends with
 * its input.
 */
public final class AcknowledgingServer {
    private static final String ACKNOWLEDGEMENT =
            "{\"_id\":\"author/10000000\",\"_key\":\"10000000\",\"_rev\":\"_kAbCdEf---\"}";
    private static final String NOT_FOUND = "{\"error\":true,\"errorNum\":1202}";
    private static final String NO_RESULTS = "{\"error\":false,\"hasMore\":false,\"result\":[]}";
    private static final int ACCEPTED = 202;
    private static final int DOCUMENT_COLLECTION = 2;
    private static final int EDGE_COLLECTION = 3;

    private final ObjectMapper json = new ObjectMapper();
    private final ArrayNode graphs = json.createArrayNode();
    private final Map<String, Long> counters = new HashMap<>();
    private final Map<String, JsonNode> ledger = new ConcurrentHashMap<>();
    private final long latency;
    private long requests;
    private long documents;
    private long overtaken;

    /**
     * The writes since the last tally.
     *
     * @param overtaken how often a counter was set back to an earlier value
     * @param counterSum of the counters' last values
     */
    record Tally(long requests, long documents, long overtaken, long counterSum) {}

    private AcknowledgingServer(long latency) {
        this.latency = latency;
    }

    public static void main(String[] arguments) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        AcknowledgingServer server = new AcknowledgingServer(Long.parseLong(arguments[0]));
        HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        http.setExecutor(Executors.newCachedThreadPool());
        http.createContext("/", server::answer);
        http.start();
        System.out.println(http.getAddress().getPort());
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (questions.readLine() != null) {
            System.out.println(server.json.writeValueAsString(server.takeTally()));
        }
        System.exit(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            byte[] answer = answer(exchange.getRequestURI(), body).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(ACCEPTED, answer.length);
            exchange.getResponseBody().write(answer);
        }
    }

    private String answer(URI uri, byte[] body) throws IOException {
        String path = uri.getPath();
        if (path.endsWith("/_api/document/nifi-graflo-ledger")) {
            return useLedger(uri.getQuery(), json.readTree(body));
        }
        if (path.endsWith("/_api/cursor")) {
            return NO_RESULTS;
        }
        return path.contains("/_api/document/") ? write(path, body) : describe(path, body);
    }

    /** The ledger's requests take time and are counted, but its entries are not documents of the graph. */
    private String useLedger(String query, JsonNode sent) {
        LockSupport.parkNanos(latency);
        count(0);
        List<String> items = new ArrayList<>();
        for (JsonNode item : sent.isArray() ? sent : List.of(sent)) {
            if (query.contains("onlyget=true")) {
                items.add(Objects.toString(ledger.get(item.asText()), NOT_FOUND));
            } else {
                boolean keep = query.contains("overwriteMode=ignore");
                ledger.merge(item.get("_key").asText(), item, (stored, given) -> keep ? stored : given);
                items.add(ACKNOWLEDGEMENT);
            }
        }
        return sent.isArray() ? "[" + String.join(",", items) + "]" : items.getFirst();
    }

    private String write(String path, byte[] body) throws IOException {
        boolean isArray = body[0] == '[';
        int count = isArray ? countItems(body) : 1;
        if (path.endsWith("/counter")) {
            // Uneven delays let a request overtake another, unless the client prevents it.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2 * latency + 1));
            JsonNode sent = json.readTree(body);
            setCounters(isArray ? sent : List.of(sent));
        } else {
            LockSupport.parkNanos(latency);
        }
        count(count);
        return isArray ? "[" + String.join(",", Collections.nCopies(count, ACKNOWLEDGEMENT)) + "]" : ACKNOWLEDGEMENT;
    }

    private int countItems(byte[] array) throws IOException {
        int items = 0;
        try (JsonParser parser = json.createParser(array)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                parser.skipChildren();
                items++;
            }
        }
        return items;
    }

    /** One answer suits every question about the schema: each collection exists and is empty. */
    private synchronized String describe(String path, byte[] body) throws IOException {
        if (path.endsWith("/gharial") && body.length > 0) {
            ObjectNode graph = json.readValue(body, ObjectNode.class);
            graphs.add(graph.put("_key", graph.get("name").asText()));
        }
        return json.createObjectNode()
                .put("error", false)
                .put("type", path.contains("_edges/") ? EDGE_COLLECTION : DOCUMENT_COLLECTION)
                .set("graphs", graphs)
                .toString();
    }

    private synchronized void setCounters(Iterable<JsonNode> sent) {
        for (JsonNode counter : sent) {
            long value = counter.get("value").asLong();
            Long before = counters.put(counter.get("_key").asText(), value);
            if (before != null && before > value) {
                overtaken++;
            }
        }
    }

    private synchronized void count(int sent) {
        requests++;
        documents += sent;
    }

    private synchronized Tally takeTally() {
        Tally tally = new Tally(
                requests,
                documents,
                overtaken,
                counters.values().stream().mapToLong(Long::longValue).sum());
        requests = 0;
        documents = 0;
        overtaken = 0;
        counters.clear();
        ledger.clear();
        return tally;
    }
}
