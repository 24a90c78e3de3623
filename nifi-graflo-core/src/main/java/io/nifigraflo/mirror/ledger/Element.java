package io.nifigraflo.mirror.ledger;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the ledger knows of one vertex or edge: how many rows hold it in each way, and the values that they give it. */
final class Element {
    static final String EDGES = "edges";

    Subject subject;
    private final long[] holders = new long[Claim.Hold.values().length];
    private final Map<String, GivenValues> values = new LinkedHashMap<>();

    /** Whether this vertex was removed with edges that rows still give, which must return if it does. */
    boolean lostEdges;

    /** Which element it is. */
    sealed interface Subject {
        String key();
    }

    /** @param bare the vertex with its identity alone */
    record OfVertex(Vertex bare) implements Subject {
        @Override
        public String key() {
            return vertexKey(bare.id());
        }
    }

    /** @param bare the edge without properties */
    record OfEdge(Edge bare) implements Subject {
        @Override
        public String key() {
            return EDGES + "/" + bare.key();
        }
    }

    Element(Subject subject) {
        this.subject = subject;
    }

    static String vertexKey(VertexId vertex) {
        return "vertices/" + LedgerJson.keyPart(vertex.type()) + "/" + vertex.key();
    }

    void add(Claim.Hold hold, Fields properties) {
        holders[hold.rank - 1]++;
        properties.forEach((name, value) ->
                values.computeIfAbsent(name, key -> new GivenValues()).add(value));
    }

    void remove(Claim claim) {
        holders[claim.hold().rank - 1]--;
        claim.values().forEach((name, mark) -> {
            GivenValues given = values.get(name);
            if (given != null) {
                given.remove(mark);
                if (given.isEmpty()) {
                    values.remove(name);
                }
            }
        });
    }

    boolean isHeld(Claim.Hold hold) {
        return holders[hold.rank - 1] > 0;
    }

    boolean isHeld() {
        return Arrays.stream(holders).anyMatch(rows -> rows > 0);
    }

    /** The value that stands for each property. */
    Map<String, Object> properties() {
        Map<String, Object> current = new LinkedHashMap<>();
        values.forEach((name, given) -> current.put(name, given.current()));
        return current;
    }

    String encoded() {
        List<@Nullable Object> which =
                switch (subject) {
                    case OfVertex(Vertex vertex) -> Arrays.asList(vertex.type(), vertex.key(), vertex.properties());
                    case OfEdge(Edge edge) ->
                        Arrays.asList(
                                edge.relation(),
                                edge.key(),
                                edge.source().type(),
                                edge.source().key(),
                                edge.target().type(),
                                edge.target().key());
                };
        List<Object> given = new ArrayList<>();
        values.forEach((name, ofName) -> {
            given.add(name);
            given.add(ofName.encoded());
        });
        return LedgerJson.list(which, Arrays.stream(holders).boxed().toList(), given, lostEdges);
    }

    static Element decode(String json) {
        List<?> parts = LedgerJson.parseList(json);
        List<?> which = (List<?>) parts.getFirst();
        Element element = new Element(
                which.get(2) instanceof Fields identity
                        ? new OfVertex(new Vertex((String) which.getFirst(), (String) which.get(1), identity))
                        : new OfEdge(new Edge(
                                (String) which.getFirst(),
                                (String) which.get(1),
                                new VertexId((String) which.get(2), (String) which.get(3)),
                                new VertexId((String) which.get(4), (String) which.get(5)),
                                Fields.NONE)));
        List<?> holders = (List<?>) parts.get(1);
        Arrays.setAll(element.holders, i -> (Long) holders.get(i));
        List<?> given = (List<?>) parts.get(2);
        for (int i = 0; i < given.size(); i += 2) {
            element.values.put((String) given.get(i), GivenValues.decode((List<?>) given.get(i + 1)));
        }
        element.lostEdges = Boolean.TRUE.equals(parts.get(3));
        return element;
    }
}
