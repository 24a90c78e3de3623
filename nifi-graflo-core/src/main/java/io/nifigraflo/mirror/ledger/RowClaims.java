package io.nifigraflo.mirror.ledger;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.VertexKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All that one version of a row wants to hold, each element once. */
final class RowClaims {
    private final Map<String, Wanted> byElement = new LinkedHashMap<>();

    private record Wanted(
            Element.Subject subject, Claim.Hold hold, Fields properties, List<String> lacks, List<String> keeps) {
        Wanted and(Wanted later) {
            return new Wanted(
                    later.hold.compareTo(hold) > 0 ? later.subject : subject,
                    later.hold.compareTo(hold) > 0 ? later.hold : hold,
                    properties.updatedWith(later.properties),
                    Stream.concat(lacks.stream(), later.lacks.stream()).toList(),
                    Stream.concat(keeps.stream(), later.keeps.stream()).toList());
        }
    }

    RowClaims(MirrorRecord.Row row, List<MirroredGraph.Found> edges, Catalog catalog) {
        for (MirrorRecord.Given given : row.gives()) {
            if (given.record() instanceof VertexRecord record) {
                VertexKind kind = catalog.vertex(record.vertex().type());
                Map<String, Object> properties = record.vertex().properties().toMap();
                properties.keySet().removeAll(kind.identity().asList());
                add(new Wanted(
                        new Element.OfVertex(kind.bare(record.vertex())),
                        Claim.Hold.GIVES,
                        Fields.of(properties),
                        given.lacks(),
                        given.keeps()));
            }
        }
        for (MirroredGraph.Found found : edges) {
            Edge edge = found.edge();
            EdgeRecord record = (EdgeRecord) found.given().record();
            Edge bare = new Edge(edge.relation(), edge.key(), edge.source(), edge.target(), Fields.NONE);
            add(new Wanted(
                    new Element.OfEdge(bare),
                    Claim.Hold.GIVES,
                    edge.properties(),
                    found.given().lacks(),
                    found.given().keeps()));
            addEnd(record.source(), edge.source(), catalog);
            addEnd(record.target(), edge.target(), catalog);
        }
    }

    private void addEnd(End end, VertexId found, Catalog catalog) {
        Vertex bare = end instanceof End.Known known
                ? catalog.vertex(found.type()).bare(known.vertex())
                : new Vertex(found.type(), found.key(), Fields.NONE);
        Claim.Hold hold = end instanceof End.Known ? Claim.Hold.POINTS : Claim.Hold.LOOKS_UP;
        add(new Wanted(new Element.OfVertex(bare), hold, Fields.NONE, List.of(), List.of()));
    }

    private void add(Wanted wanted) {
        byElement.merge(wanted.subject().key(), wanted, Wanted::and);
    }

    Set<String> elements() {
        return byElement.keySet();
    }

    /**
     * Claims the elements, before the row lets go of what it held.
     *
     * @param unknown gets each property that the row was to keep, but that has no known value
     */
    List<Claim> claim(Difference difference, Set<String> unknown) {
        List<Claim> claims = new ArrayList<>(byElement.size());
        for (Wanted wanted : byElement.values()) {
            Fields properties = wanted.properties();
            if (!wanted.keeps().isEmpty()) {
                Map<String, Object> kept = difference.properties(wanted.subject());
                wanted.keeps().stream().filter(name -> !kept.containsKey(name)).forEach(unknown::add);
                kept.keySet().retainAll(wanted.keeps());
                properties = Fields.of(kept).updatedWith(properties);
            }
            claims.add(difference.claim(wanted.subject(), wanted.hold(), properties, wanted.lacks()));
        }
        return claims;
    }
}
