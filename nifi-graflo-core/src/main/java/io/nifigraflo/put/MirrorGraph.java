package io.nifigraflo.put;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.RejectedException;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.mirror.ledger.MirroredGraph;
import io.nifigraflo.mirror.ledger.Removals;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the elements of mirrored rows, and finds their edges' ends, by the same rules as those of any other record. */
final class MirrorGraph implements MirroredGraph {
    private final Destination destination;
    private final PutSettings settings;
    private final Function<MirrorRecord.Row, Receipt> receiptOf;
    private final EdgeKeying keying;

    private record Asked(
            MirrorRecord.Given given, EdgeRecord edge, List<Lookups.Probe> source, List<Lookups.Probe> target) {}

    /** What has been found for one row so far.  */
    private static final class Search {
        final List<Asked> asked = new ArrayList<>();
        final List<Found> found = new ArrayList<>();

        @Nullable
        Fault passing;

        @Nullable
        Fault lasting;
    }

    MirrorGraph(Destination destination, PutSettings settings, Function<MirrorRecord.Row, Receipt> receiptOf) {
        this.destination = destination;
        this.settings = settings;
        this.receiptOf = receiptOf;
        keying = new EdgeKeying(settings.catalog());
    }

    @Override
    public GraphStore store() {
        return destination.store();
    }

    @Override
    public Ledger ledger() {
        return destination.ledger();
    }

    @Override
    public boolean createsEndpoints() {
        return settings.createsEndpoints();
    }

    @Override
    public List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException {
        return destination.writeVertices(vertices, onExisting);
    }

    @Override
    public List<Refusal> writeEdges(List<Edge> edges, Removals removals) throws StoreException {
        destination.keys().admitEdges(edges);
        OneTarget oneTarget = new OneTarget(store(), settings.catalog());
        List<OneTarget.Choice> choices = oneTarget.choose(edges);
        List<Refusal> refusals = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < edges.size(); i++) {
            switch (choices.get(i)) {
                case OneTarget.Write write -> positions.add(i);
                case OneTarget.Refused(String reason) -> refusals.add(new Refusal(i, reason));
                case OneTarget.Superseded superseded -> {}
            }
        }
        Set<Integer> written = new HashSet<>(positions);
        for (Refusal refusal :
                store().writeEdges(positions.stream().map(edges::get).toList(), OnExisting.UPDATE)) {
            refusals.add(new Refusal(positions.get(refusal.position()), refusal.reason()));
            written.remove(positions.get(refusal.position()));
        }
        removals.addEdges(
                oneTarget.removeReplaced(written.stream().map(edges::get).toList()));
        return refusals;
    }

    @Override
    public List<Ends> findEnds(List<MirrorRecord.Row> rows) throws StoreException {
        Lookups lookups = new Lookups(store(), settings.catalog());
        List<Search> searches = new ArrayList<>(rows.size());
        rows.forEach(row -> searches.add(ask(row, lookups)));
        lookups.fetch();
        List<Ends> ends = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            Search search = searches.get(i);
            for (Asked asked : search.asked) {
                try {
                    answer(asked, search, lookups, receiptOf.apply(rows.get(i)));
                } catch (RejectedException e) {
                    search.lasting = e.fault();
                }
            }
            // The row comes again while any edge waits, and its lasting fault is reported then.
            ends.add(new Ends(
                    search.found, search.passing != null ? search.passing : search.lasting, search.passing != null));
        }
        return ends;
    }

    private Search ask(MirrorRecord.Row row, Lookups lookups) {
        Search search = new Search();
        for (MirrorRecord.Given given : row.gives()) {
            if (!(given.record() instanceof EdgeRecord edge)) {
                continue;
            }
            boolean looksUp = edge.source() instanceof End.Lookup || edge.target() instanceof End.Lookup;
            try {
                if (looksUp && receiptOf.apply(row).defersLookups()) {
                    search.passing = Lookups.DEFERRED;
                } else {
                    search.asked.add(new Asked(given, edge, ask(edge.source(), lookups), ask(edge.target(), lookups)));
                }
            } catch (RejectedException e) {
                search.lasting = e.fault();
            }
        }
        return search;
    }

    private List<Lookups.Probe> ask(End end, Lookups lookups) {
        return settings.creates(end) ? List.of() : lookups.ask(end);
    }

    private void answer(Asked asked, Search search, Lookups lookups, Receipt receipt) throws StoreException {
        List<Vertex> sources = lookups.answer(asked.edge().source(), asked.source());
        List<Vertex> targets = lookups.answer(asked.edge().target(), asked.target());
        if (sources.isEmpty() || targets.isEmpty()) {
            Fault missing = Lookups.missing(
                    sources.isEmpty() ? asked.edge().source() : asked.edge().target());
            if (!settings.waitsForEnds(receipt)) {
                throw missing.rejection();
            }
            search.passing = missing;
        }
        Lookups.requireFewEnough(sources, targets, search.found.size());
        for (Vertex source : sources) {
            for (Vertex target : targets) {
                search.found.add(new Found(asked.given(), keying.complete(asked.edge(), source, target)));
            }
        }
    }
}
