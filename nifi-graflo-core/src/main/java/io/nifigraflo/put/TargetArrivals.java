package io.nifigraflo.put;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.StoreException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps an edge that waited for its ends from replacing a target that arrived after it. */
final class TargetArrivals {
    private final Ledger ledger;
    private final Set<String> watched = new HashSet<>();
    private final Map<String, String> latest = new HashMap<>();
    private final Map<String, String> changed = new HashMap<>();

    TargetArrivals(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Takes the edges of those relations that have had to wait. */
    void read(List<Edge> edges) throws StoreException {
        edges.forEach(edge -> watched.add(ledgerKey(edge)));
        if (!watched.isEmpty()) {
            latest.putAll(ledger.read(watched));
        }
    }

    /** To be asked of each edge in turn. One that is not overtaken is noted as the latest of its source. */
    boolean isOvertaken(Edge edge, Entry entry) {
        String key = watched.isEmpty() ? "" : ledgerKey(edge);
        if (!watched.contains(key)) {
            return false;
        }
        String[] arrivalAndEdge = latest.getOrDefault(key, " ").split(" ", -1);
        if (entry.waitedPast(Arrival.parse(arrivalAndEdge[0]))) {
            return !arrivalAndEdge[1].equals(edge.key());
        }
        latest.put(key, entry.arrival() + " " + edge.key());
        changed.put(key, entry.arrival() + " " + edge.key());
        return false;
    }

    void write() throws StoreException {
        if (!changed.isEmpty()) {
            ledger.write(changed, OnExisting.UPDATE);
        }
    }

    private static String ledgerKey(Edge edge) {
        return "targets/"
                + JsonLines.text(Arrays.<@Nullable String>asList(
                        edge.source().type(),
                        edge.source().key(),
                        edge.relation(),
                        edge.target().type()));
    }
}
