package io.nifigraflo.put;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.mirror.ledger.Removals;
import io.nifigraflo.mirror.ledger.Turns;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One write of edges, in which an edge that waited for its ends takes the place that it had when it arrived.
 *
 * <p>Two versions of an edge can differ only if its type has {@code identities}. Once an edge of such a relation has
 * had to wait, the ledger keeps for each later edge of that relation when each of its values arrived. Other edges
 * cost nothing.
 */
final class EdgeWrite {
    /** Under {@code edges_on_duplicate: ignore} an edge has one arrival, that of its first version. */
    private static final String WHOLE_EDGE = "";

    private final Destination destination;
    private final PutSettings settings;
    private final List<Version> versions = new ArrayList<>();

    private record Version(Edge edge, Entry entry) {
        String ledgerKey() {
            return "arrivals/" + edge.key();
        }
    }

    EdgeWrite(Destination destination, PutSettings settings) {
        this.destination = destination;
        this.settings = settings;
    }

    void add(Edge edge, Entry entry) {
        versions.add(new Version(edge, entry));
    }

    int size() {
        return versions.size();
    }

    /** Writes the edges that were added since the last write. */
    void write() throws StoreException {
        List<Edge> edges = edges();
        destination.keys().admitEdges(edges);
        if (edges.stream().allMatch(edge -> OneTarget.mergeOf(edge, settings.catalog()) == EdgeType.Merge.UNION)) {
            writeVersions();
        } else {
            try (Turns.Turn turn = destination.turns().take()) {
                writeWithOneTarget(turn);
            }
        }
        versions.clear();
    }

    private List<Edge> edges() {
        return versions.stream().map(Version::edge).toList();
    }

    private void writeWithOneTarget(Turns.Turn turn) throws StoreException {
        Removals removals = versions.getLast().entry().receipt.removals();
        TargetArrivals arrivals = new TargetArrivals(destination.ledger());
        List<Version> timed = timedVersions().stream()
                .filter(version -> OneTarget.mergeOf(version.edge(), settings.catalog()) == EdgeType.Merge.REPLACE)
                .toList();
        arrivals.read(timed.stream().map(Version::edge).toList());
        versions.removeIf(version -> arrivals.isOvertaken(version.edge(), version.entry()));
        OneTarget oneTarget = new OneTarget(destination.store(), settings.catalog());
        Iterator<OneTarget.Choice> choices = oneTarget.choose(edges()).iterator();
        List<Version> chosen = new ArrayList<>();
        for (Version version : versions) {
            switch (choices.next()) {
                case OneTarget.Write write -> chosen.add(version);
                case OneTarget.Refused(String reason) ->
                    version.entry().reject(new Fault("a second target", ": " + reason));
                case OneTarget.Superseded superseded -> {}
            }
        }
        versions.clear();
        versions.addAll(chosen);
        turn.check();
        writeVersions();
        versions.removeIf(version -> version.entry().fault() != null);
        turn.check();
        removals.addEdges(oneTarget.removeReplaced(edges()));
        arrivals.write();
    }

    private void writeVersions() throws StoreException {
        Set<Version> timed = timedVersions();
        Map<String, Fields> arrivals = new HashMap<>();
        if (!timed.isEmpty()) {
            destination
                    .ledger()
                    .read(timed.stream().map(Version::ledgerKey).collect(Collectors.toSet()))
                    .forEach((key, json) -> arrivals.put(key, (Fields) Objects.requireNonNull(JsonValues.parse(json))));
        }
        if (settings.keepsFirstEdge()) {
            writeFirstVersions(timed, arrivals);
        } else {
            writeLastValues(timed, arrivals);
        }
    }

    private Set<Version> timedVersions() throws StoreException {
        Set<@Nullable String> relations = new HashSet<>();
        versions.forEach(version -> relations.add(version.edge().relation()));
        destination.waits().refresh(relations);
        Set<Version> timed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Version version : versions) {
            if (destination.waits().hasWaited(version.edge().relation())) {
                timed.add(version);
            }
        }
        return timed;
    }

    /** The arrivals are noted after the write, for only then is it known which values the store took. */
    private void writeLastValues(Set<Version> timed, Map<String, Fields> stored) throws StoreException {
        MergedWrite<String, Edge> write = new MergedWrite<>(
                (earlier, later) -> withProperties(later, earlier.properties().updatedWith(later.properties())),
                edges -> destination.store().writeEdges(edges, OnExisting.UPDATE));
        Map<String, Fields> arrivals = new HashMap<>(stored);
        for (Version version : versions) {
            Edge edge = version.edge();
            write.add(
                    edge.key(),
                    timed.contains(version) ? withProperties(edge, claimValues(version, arrivals)) : edge,
                    version.entry());
        }
        write.write();

        Map<String, Fields> taken = new HashMap<>(stored);
        for (Version version : versions) {
            if (timed.contains(version) && version.entry().fault() == null) {
                claimValues(version, taken);
            }
        }
        note(taken, stored);
    }

    private static Fields claimValues(Version version, Map<String, Fields> arrivals) {
        return version.entry().claim(version.edge().properties(), version.ledgerKey(), arrivals);
    }

    /** The arrivals are noted before the write, since a replay could no longer tell which edges were new. */
    private void writeFirstVersions(Set<Version> timed, Map<String, Fields> stored) throws StoreException {
        Set<String> present = new HashSet<>();
        if (!timed.isEmpty()) {
            Map<String, Edge> distinct = new HashMap<>();
            timed.forEach(version -> distinct.put(version.edge().key(), version.edge()));
            present.addAll(destination.store().existingEdgeKeys(List.copyOf(distinct.values())));
        }
        MergedWrite<String, Edge> kept = new MergedWrite<>(
                (earlier, later) -> earlier, edges -> destination.store().writeEdges(edges, OnExisting.KEEP));
        MergedWrite<String, Edge> overtaken = new MergedWrite<>(
                (earlier, later) -> later, edges -> destination.store().writeEdges(edges, OnExisting.REPLACE));
        Map<String, Fields> arrivals = new HashMap<>(stored);
        for (Version version : versions) {
            Edge edge = version.edge();
            boolean wasOvertaken = false;
            if (timed.contains(version)) {
                boolean isNew = present.add(edge.key());
                Fields known = arrivals.getOrDefault(version.ledgerKey(), Fields.NONE);
                wasOvertaken = !isNew && version.entry().cameNoLaterThan(Arrival.parse(known.get(WHOLE_EDGE)));
                if (isNew || wasOvertaken) {
                    arrivals.put(
                            version.ledgerKey(),
                            Fields.of(
                                    Map.of(WHOLE_EDGE, version.entry().arrival().toString())));
                }
            }
            (wasOvertaken ? overtaken : kept).add(edge.key(), edge, version.entry());
        }
        note(arrivals, stored);
        kept.write();
        overtaken.write();
    }

    private void note(Map<String, Fields> arrivals, Map<String, Fields> stored) throws StoreException {
        Map<String, String> changed = new HashMap<>();
        arrivals.forEach((key, arrival) -> {
            if (!arrival.equals(stored.get(key))) {
                changed.put(key, JsonLines.text(arrival));
            }
        });
        if (!changed.isEmpty()) {
            destination.ledger().write(changed, OnExisting.UPDATE);
        }
    }

    private static Edge withProperties(Edge edge, Fields properties) {
        return new Edge(edge.relation(), edge.key(), edge.source(), edge.target(), properties);
    }
}
