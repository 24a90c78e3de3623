package io.nifigraflo.put;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes properties onto the stored vertices that a step's {@code find} has looked up. Such a record may wait for its
 * vertex, so the ledger keeps when each value that was written in this way arrived.
 */
final class FoundWrite {
    private final Destination destination;
    private final Catalog catalog;
    private final List<Update> updates = new ArrayList<>();
    private final Set<VertexId> touched = new HashSet<>();

    private record Update(Vertex vertex, Entry entry) {
        String ledgerKey() {
            return "arrivals/found/" + vertex.type() + "/" + vertex.key();
        }
    }

    FoundWrite(Destination destination, Catalog catalog) {
        this.destination = destination;
        this.catalog = catalog;
    }

    /** The stored vertex keeps its identity. */
    void add(Vertex stored, Fields properties, Entry entry) {
        Map<String, Object> values = properties.toMap();
        catalog.vertex(stored.type()).identity().asList().forEach(values::remove);
        updates.add(new Update(new Vertex(stored.type(), stored.key(), Fields.of(values)), entry));
        touched.add(stored.id());
    }

    /** An ordinary vertex of the batch is written already, but must still win over a record that came before it. */
    void repeatIfTouched(Vertex vertex, Entry entry) {
        if (touched.contains(vertex.id())) {
            updates.add(new Update(vertex, entry));
        }
    }

    int size() {
        return updates.size();
    }

    /** Writes what was added since the last write. */
    void write() throws StoreException {
        if (updates.isEmpty()) {
            return;
        }
        Map<String, Fields> stored = new HashMap<>();
        destination
                .ledger()
                .read(updates.stream().map(Update::ledgerKey).collect(Collectors.toSet()))
                .forEach((key, json) -> stored.put(key, (Fields) Objects.requireNonNull(JsonValues.parse(json))));
        MergedWrite<VertexId, Vertex> write = BatchWrite.updating(destination);
        Map<String, Fields> arrivals = new HashMap<>(stored);
        for (Update update : updates) {
            Vertex vertex = update.vertex();
            Fields values = update.entry().claim(vertex.properties(), update.ledgerKey(), arrivals);
            write.add(vertex.id(), new Vertex(vertex.type(), vertex.key(), values), update.entry());
        }
        write.write();

        // Only now is it known which values the store took.
        updates.stream()
                .filter(update -> update.entry().fault() == null)
                .forEach(update -> update.entry().claim(update.vertex().properties(), update.ledgerKey(), stored));
        Map<String, String> noted = new HashMap<>();
        stored.forEach((key, times) -> noted.put(key, JsonLines.text(times)));
        destination.ledger().write(noted, OnExisting.UPDATE);
        updates.clear();
    }
}
