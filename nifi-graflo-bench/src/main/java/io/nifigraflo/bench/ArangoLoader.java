package io.nifigraflo.bench;

import com.arangodb.ArangoDatabase;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The baseline for the whole path: {@link Links} to the driver, in requests as large as the store's. */
final class ArangoLoader implements Links.Sink {
    private static final String EDGES = "service_queue_edges";

    private final ArangoDatabase database;
    private final Map<String, List<Object>> pending = new HashMap<>();

    record VertexDocument(@JsonProperty("_key") String key, String id, String note) {}

    record EdgeDocument(
            @JsonProperty("_key") String key,
            @JsonProperty("_from") String from,
            @JsonProperty("_to") String to,
            String relation,
            String since,
            long messages) {}

    private ArangoLoader(ArangoDatabase database) {
        this.database = database;
    }

    /** The collections must exist. */
    static Timing load(Path links, ArangoDatabase database) throws IOException {
        Timing start = Timing.now();
        ArangoLoader loader = new ArangoLoader(database);
        Links.read(links, loader);
        loader.pending.forEach(loader::send);
        return Timing.since(start);
    }

    @Override
    public void vertex(String type, String id, String note) {
        add(type, new VertexDocument(id, id, note));
    }

    @Override
    public void edge(Links.Link link) {
        add(
                EDGES,
                new EdgeDocument(
                        link.key(),
                        "service/" + link.source(),
                        "queue/" + link.target(),
                        link.relation(),
                        link.since().toString(),
                        link.messages()));
    }

    private void add(String collection, Object document) {
        List<Object> documents = pending.computeIfAbsent(collection, absent -> new ArrayList<>());
        documents.add(document);
        if (documents.size() == DriverLoop.DOCUMENTS_PER_REQUEST) {
            send(collection, documents);
        }
    }

    private void send(String collection, List<Object> documents) {
        if (!documents.isEmpty()) {
            DriverLoop.upsert(database.collection(collection), documents);
            documents.clear();
        }
    }
}
