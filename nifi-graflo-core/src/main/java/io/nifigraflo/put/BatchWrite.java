package io.nifigraflo.put;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.RejectedException;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes one batch: its vertices, then the ends that are to be created, then what {@code find} adds to stored vertices, and last the edges whose ends are there. */
final class BatchWrite {

    private final Destination destination;
    private final PutSettings settings;
    private final List<Entry> entries;
    private final MergedWrite<VertexId, Vertex> vertices;
    private final MergedWrite<VertexId, Vertex> endpoints;
    private final StoredEnds storedEnds;
    private final Lookups lookups;
    private final EdgeKeying keying;
    private final EdgeWrite edges;
    private final Map<Entry, List<Lookups.Probe>> toBeFound = new HashMap<>();

    /** An edge with what was asked about each end; nothing for an end that is surely there. */
    private record PendingEdge(Entry entry, EdgeRecord edge, List<Lookups.Probe> source, List<Lookups.Probe> target) {}

    private BatchWrite(List<Entry> entries, Destination destination, PutSettings settings) {
        this.entries = entries;
        this.destination = destination;
        this.settings = settings;
        storedEnds = destination.borrowEnds(entries);
        vertices = updating(destination);
        endpoints = new MergedWrite<>(
                (earlier, later) -> earlier, elements -> destination.writeVertices(elements, OnExisting.KEEP));
        lookups = new Lookups(destination.store(), settings.catalog());
        keying = new EdgeKeying(settings.catalog());
        edges = new EdgeWrite(destination, settings);
    }

    static MergedWrite<VertexId, Vertex> updating(Destination destination) {
        return new MergedWrite<>(
                (earlier, later) -> new Vertex(
                        later.type(), later.key(), earlier.properties().updatedWith(later.properties())),
                elements -> destination.writeVertices(elements, OnExisting.UPDATE));
    }

    /** Afterwards, each entry without a fault is durable. */
    static void run(List<Entry> entries, Destination destination, PutSettings settings) throws StoreException {
        BatchWrite write = new BatchWrite(entries, destination, settings);
        write.writeVertices();
        List<PendingEdge> pending = write.prepareEnds();
        write.writeFound();
        write.writeEdges(pending);
        write.vertices.forEachStored(write.storedEnds::add);
        write.endpoints.forEachStored(write.storedEnds::add);
        destination.giveBack(write.storedEnds);
    }

    private void writeVertices() throws StoreException {
        for (Entry entry : entries) {
            if (entry.record instanceof VertexRecord record && !record.reference() && record.lookup() == null) {
                vertices.add(record.vertex().id(), record.vertex(), entry);
            }
        }
        vertices.write();
    }

    private List<PendingEdge> prepareEnds() throws StoreException {
        List<PendingEdge> pending = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.record instanceof VertexRecord record && record.reference() && settings.createsEndpoints()) {
                create(record.vertex(), entry);
            } else if (entry.record instanceof VertexRecord record && record.lookup() != null) {
                try {
                    toBeFound.put(entry, prepare(record.lookup(), entry));
                } catch (RejectedException e) {
                    entry.reject(e.fault());
                }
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

    private List<Lookups.Probe> prepare(End end, Entry entry) throws StoreException {
        if (end instanceof End.Known known && settings.creates(end)) {
            create(known.vertex(), entry);
            return List.of();
        }
        if (end instanceof End.Lookup && entry.receipt.defersLookups()) {
            entry.postpone(Lookups.DEFERRED);
            return List.of();
        }
        return lookups.ask(end);
    }

    private void create(Vertex end, Entry entry) throws StoreException {
        if (!storedEnds.has(end) && !vertices.stored(end.id())) {
            endpoints.add(end.id(), settings.catalog().vertex(end.type()).bare(end), entry);
        }
    }

    private void writeFound() throws StoreException {
        if (toBeFound.isEmpty()) {
            return;
        }
        FoundWrite found = new FoundWrite(destination, settings.catalog());
        for (Entry entry : entries) {
            if (entry.fault() == null && entry.record instanceof VertexRecord record && !record.reference()) {
                addFound(record, entry, found);
            }
            if (found.size() >= settings.batchSize()) {
                found.write();
            }
        }
        found.write();
    }

    private void addFound(VertexRecord record, Entry entry, FoundWrite found) throws StoreException {
        End.Lookup lookup = record.lookup();
        if (lookup == null) {
            found.repeatIfTouched(record.vertex(), entry);
            return;
        }
        try {
            resolve(lookup, Objects.requireNonNull(toBeFound.get(entry)), entry)
                    .forEach(stored -> found.add(stored, record.properties(), entry));
        } catch (RejectedException e) {
            entry.reject(e.fault());
        }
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
        flushEdges();
    }

    private void flushEdges() throws StoreException {
        destination.waits().note(entries);
        edges.write();
    }

    private void add(PendingEdge pending) throws StoreException {
        List<Vertex> sources = resolve(pending.edge().source(), pending.source(), pending.entry());
        List<Vertex> targets = resolve(pending.edge().target(), pending.target(), pending.entry());
        Lookups.requireFewEnough(sources, targets, 0);
        for (Vertex source : sources) {
            for (Vertex target : targets) {
                // A look-up with many matches must not make the write outgrow the batch.
                if (edges.size() >= settings.batchSize()) {
                    flushEdges();
                }
                edges.add(keying.complete(pending.edge(), source, target), pending.entry());
            }
        }
    }

    private List<Vertex> resolve(End end, List<Lookups.Probe> probes, Entry entry) throws StoreException {

        List<Vertex> found = lookups.answer(end, probes);
        if (found.isEmpty()) {
            Fault missing = entry.record instanceof VertexRecord ? Lookups.notFound(end) : Lookups.missing(end);
            if (!settings.waitsForEnds(entry.receipt)) {
                entry.reject(missing);
            } else {
                entry.postpone(missing);
            }
        }
        return found;
    }
}
