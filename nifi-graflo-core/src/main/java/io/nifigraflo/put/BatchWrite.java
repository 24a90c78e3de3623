package io.nifigraflo.put;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.RejectedException;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one batch: its vertices, then the ends that are to be created, then the edges whose ends are there. */
final class BatchWrite {
    private static final Fault DEFERRED = new Fault("an end whose look-up is deferred", "");

    private final GraphStore store;
    private final PutSettings settings;
    private final MergedWrite<VertexId, Vertex> vertices;
    private final MergedWrite<VertexId, Vertex> endpoints;
    private final Lookups lookups;
    private final EdgeKeying keying;
    private MergedWrite<String, Edge> edges;

    /** An edge with what was asked about each end; nothing for an end that is surely there. */
    private record PendingEdge(Entry entry, EdgeRecord edge, List<Lookups.Probe> source, List<Lookups.Probe> target) {}

    private BatchWrite(GraphStore store, PutSettings settings) {
        this.store = store;
        this.settings = settings;
        vertices = new MergedWrite<>(
                (earlier, later) -> new Vertex(
                        later.type(), later.key(), earlier.properties().updatedWith(later.properties())),
                elements -> store.writeVertices(elements, OnExisting.UPDATE));
        endpoints = new MergedWrite<>(
                (earlier, later) -> earlier, elements -> store.writeVertices(elements, OnExisting.KEEP));
        lookups = new Lookups(store, settings.catalog());
        keying = new EdgeKeying(settings.catalog());
        edges = newEdgeWrite();
    }

    /** Afterwards, each entry without a fault is durable. */
    static void run(List<Entry> entries, GraphStore store, PutSettings settings) throws StoreException {
        BatchWrite write = new BatchWrite(store, settings);
        write.writeVertices(entries);
        write.writeEdges(write.prepareEnds(entries));
    }

    private void writeVertices(List<Entry> entries) throws StoreException {
        for (Entry entry : entries) {
            if (entry.record instanceof VertexRecord record && !record.reference()) {
                vertices.add(record.vertex().id(), record.vertex(), entry);
            }
        }
        vertices.write();
    }

    private List<PendingEdge> prepareEnds(List<Entry> entries) throws StoreException {
        List<PendingEdge> pending = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.record instanceof VertexRecord record && record.reference() && settings.createsEndpoints()) {
                create(record.vertex(), entry);
            } else if (entry.record instanceof EdgeRecord edge) {
                try {
                    pending.add(
                            new PendingEdge(entry, edge, prepare(edge.source(), entry), prepare(edge.target(), entry)));
                } catch (RejectedException e) {
                    entry.reject(e.fault());
                }
            }
        }
        endpoints.write();
        lookups.fetch();
        return pending;
    }

    private List<Lookups.Probe> prepare(End end, Entry entry) {
        if (end instanceof End.Known known && (known.described() || settings.createsEndpoints())) {
            create(known.vertex(), entry);
            return List.of();
        }
        if (end instanceof End.Lookup && entry.receipt.defersLookups()) {
            entry.postpone(DEFERRED);
            return List.of();
        }
        return lookups.ask(end);
    }

    private void create(Vertex end, Entry entry) {
        VertexId id = end.id();
        if (!vertices.stored(id)) {
            endpoints.add(id, withIdentityOnly(end), entry);
        }
    }

    private Vertex withIdentityOnly(Vertex end) {
        VertexKind kind = settings.catalog().vertex(end.type());
        if (end.properties().names().equals(kind.identity())) {
            return end;
        }
        @Nullable Object[] identity = new Object[kind.identity().size()];
        for (int i = 0; i < identity.length; i++) {
            identity[i] = end.properties().get(kind.identity().get(i));
        }
        return new Vertex(end.type(), end.key(), kind.identityProperties(identity));
    }

    private void writeEdges(List<PendingEdge> pending) throws StoreException {
        for (PendingEdge edge : pending) {
            try {
                if (edge.entry().fault() == null) {
                    add(edge);
                }
            } catch (RejectedException e) {
                edge.entry().reject(e.fault());
            }
        }
        edges.write();
    }

    private void add(PendingEdge pending) throws StoreException {
        List<Vertex> sources = resolve(pending.edge().source(), pending.source(), pending.entry());
        List<Vertex> targets = resolve(pending.edge().target(), pending.target(), pending.entry());
        if ((long) sources.size() * targets.size() > Lookups.MAX_MATCHES) {
            throw Lookups.tooMany(": " + sources.size() + " sources for each of " + targets.size() + " targets");
        }
        for (Vertex source : sources) {
            for (Vertex target : targets) {
                // A look-up with many matches must not make the write outgrow the batch.
                if (edges.size() >= settings.batchSize()) {
                    edges.write();
                    edges = newEdgeWrite();
                }
                Edge edge = keying.complete(pending.edge(), source, target);
                edges.add(edge.key(), edge, pending.entry());
            }
        }
    }

    private List<Vertex> resolve(End end, List<Lookups.Probe> probes, Entry entry) throws StoreException {
        if (probes.isEmpty() && end instanceof End.Known known) {
            return List.of(known.vertex());
        }
        List<Vertex> found = lookups.answer(end, probes);
        if (found.isEmpty()) {
            if (settings.missingEndpoint() == MissingEndpoint.REJECT || entry.receipt.isOutOfPatience()) {
                entry.reject(Lookups.missing(end));
            } else {
                entry.postpone(Lookups.missing(end));
            }
        }
        return found;
    }

    private MergedWrite<String, Edge> newEdgeWrite() {
        if (settings.keepsFirstEdge()) {
            return new MergedWrite<>(
                    (earlier, later) -> earlier, elements -> store.writeEdges(elements, OnExisting.KEEP));
        }
        return new MergedWrite<>(
                (earlier, later) -> {
                    Fields properties = earlier.properties().updatedWith(later.properties());
                    return new Edge(later.relation(), later.key(), later.source(), later.target(), properties);
                },
                elements -> store.writeEdges(elements, OnExisting.UPDATE));
    }
}
