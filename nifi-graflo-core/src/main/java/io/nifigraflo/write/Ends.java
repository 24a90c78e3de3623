package io.nifigraflo.write;

import io.nifigraflo.claim.Claim;
import io.nifigraflo.claim.ClaimRules;
import io.nifigraflo.claim.Element;
import io.nifigraflo.claim.Stamp;
import io.nifigraflo.claim.StoredNames;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.GraphRecord;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns graph records into claims, with one round of requests for the vertices that they must find among the stored ones. */
public final class Ends {
    private final PutSettings settings;
    private final ClaimRules rules;
    private final Lookups lookups;
    private final EdgeKeying keying;

    /** A record with what was asked about each end; nothing for an end that is surely there. */
    public record Asked(GraphRecord record, List<Lookups.Probe> source, List<Lookups.Probe> target) {
        /** What the record's claims depend on. */
        public Stream<Element.Sought> sought() {
            return Stream.concat(source.stream(), target.stream()).map(Lookups.Probe::sought);
        }

        public boolean seeks() {
            return !source.isEmpty() || !target.isEmpty();
        }
    }

    /** @param missing why there are no claims, if a vertex that may still come is missing */
    public record Answer(List<Claim> claims, @Nullable Fault missing) {}

    public Ends(Writer writer) {
        settings = writer.settings();
        rules = writer.rules();
        lookups = new Lookups(writer.store(), rules);
        keying = new EdgeKeying(rules.catalog());
    }

    /** Whether it needs a look-up, which more vertices could make ambiguous. */
    public static boolean looksUp(GraphRecord record) {
        return switch (record) {
            case VertexRecord vertex -> vertex.lookup() != null;
            case EdgeRecord edge -> edge.source() instanceof End.Lookup || edge.target() instanceof End.Lookup;
        };
    }

    /** Rejects a record that no stored vertex could ever match. */
    public Asked ask(GraphRecord record) {
        return switch (record) {
            case VertexRecord vertex ->
                new Asked(record, vertex.lookup() == null ? List.of() : lookups.ask(vertex.lookup()), List.of());
            case EdgeRecord edge -> new Asked(record, ask(edge.source()), ask(edge.target()));
        };
    }

    private List<Lookups.Probe> ask(End end) {
        return settings.creates(end) ? List.of() : lookups.ask(end);
    }

    /** To be called between the last question and the first answer. */
    public void fetch() throws StoreException {
        lookups.fetch();
    }

    /**
     * Rejects a record whose look-up is ambiguous.
     *
     * @param lacks by their names in the manifest
     */
    public Answer answer(Asked asked, Stamp stamp, List<String> lacks) throws StoreException {
        return switch (asked.record()) {
            case VertexRecord vertex -> answer(asked, vertex, stamp, lacks);
            case EdgeRecord edge -> answer(asked, edge, stamp, lacks);
        };
    }

    /** A vertex that is found keeps its identity. */
    private Answer answer(Asked asked, VertexRecord record, Stamp stamp, List<String> lacks) throws StoreException {
        ClaimRules.VertexRule rule = rules.of(record.vertex().type());
        Fields values = rule.storedNames().of(record.properties());
        End.Lookup lookup = record.lookup();
        if (lookup == null) {
            return new Answer(
                    List.of(new Claim(
                            Element.of(record.vertex().id()),
                            values,
                            stamp,
                            rule.storedNames().of(lacks),
                            0,
                            List.of())),
                    null);
        }
        Map<String, Object> added = values.toMap();
        rule.identity().forEach(added::remove);
        List<Claim> claims = lookups.answer(lookup, asked.source()).stream()
                .map(found ->
                        new Claim(Element.of(found.id()), Fields.of(added), stamp, List.of(), Claim.SOUGHT, List.of()))
                .toList();
        return new Answer(claims, claims.isEmpty() ? Lookups.notFound(lookup) : null);
    }

    private Answer answer(Asked asked, EdgeRecord record, Stamp stamp, List<String> lacks) throws StoreException {
        List<Vertex> sources = lookups.answer(record.source(), asked.source());
        List<Vertex> targets = lookups.answer(record.target(), asked.target());
        if (sources.isEmpty() || targets.isEmpty()) {
            return new Answer(List.of(), Lookups.missing(sources.isEmpty() ? record.source() : record.target()));
        }
        Lookups.requireFewEnough((long) sources.size() * targets.size());
        int marks = (asked.source().isEmpty() ? 0 : Claim.SOUGHT_SOURCE)
                | (asked.target().isEmpty() ? 0 : Claim.SOUGHT_TARGET);
        List<Vertex> created = stamp instanceof Stamp.OfRow ? createdEnds(record) : List.of();
        List<Claim> claims = new ArrayList<>(sources.size() * targets.size());
        for (Vertex source : sources) {
            for (Vertex target : targets) {
                Edge edge = keying.complete(record, source, target);
                StoredNames names = rules.of(edge).storedNames();
                claims.add(new Claim(
                        new Element.OfEdge(edge), names.of(edge.properties()), stamp, names.of(lacks), marks, created));
            }
        }
        return new Answer(claims, null);
    }

    /** An end that a migrated row knows only by its key cannot be created. */
    public List<Vertex> createdEnds(EdgeRecord record) throws StoreException {
        List<Vertex> created = new ArrayList<>(2);
        for (Vertex end : createdBy(record)) {
            if (end.properties().size() > 0
                    || rules.catalog().vertex(end.type()).isIdentifiedByKey()) {
                created.add(bare(end));
            }
        }
        return created;
    }

    /** The ends that are written if they are not stored. */
    public List<Vertex> createdBy(EdgeRecord record) {
        List<Vertex> created = new ArrayList<>(2);
        if (record.source() instanceof End.Known source && settings.creates(source)) {
            created.add(source.vertex());
        }
        if (record.target() instanceof End.Known target && settings.creates(target)) {
            created.add(target.vertex());
        }
        return created;
    }

    /** The vertex with its identity alone, as it is stored. */
    public Vertex bare(Vertex vertex) throws StoreException {
        Vertex bare = rules.catalog().vertex(vertex.type()).bare(vertex);
        return new Vertex(
                bare.type(), bare.key(), rules.of(bare.type()).storedNames().of(bare.properties()));
    }
}
