package io.nifigraflo.store.neo4j;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Finds the vertices and edges that a write would create beside one that another tool has stored without a key. */
final class Doubles {
    private static final String ADVICE =
            ", and this one would double it. To take such elements over, give load the option --adopt, or"
                    + " set PutGraph's Adopt Stored Graph";

    private final Connection connection;
    private final Layout layout;

    Doubles(Connection connection, Layout layout) {
        this.connection = connection;
        this.layout = layout;
    }

    /** Returns a refusal for each of the vertices at these positions that would be one. They are all of one type. */
    List<Refusal> amongVertices(List<Vertex> vertices, List<Integer> positions) throws StoreException {
        VertexType type = layout.type(vertices.get(positions.getFirst()).type());
        if (type.isIdentifiedByKey()) {
            return List.of();
        }
        Set<String> taken = new HashSet<>();
        for (Map.Entry<List<String>, List<Vertex>> alike : Groups.of(
                        positions.stream().map(vertices::get).toList(),
                        vertex -> type.identity().stream()
                                .filter(field -> vertex.properties().get(field) != null)
                                .toList())
                .entrySet()) {
            for (Record node : foreignNodes(type, alike.getKey(), alike.getValue())) {
                taken.add(VertexKeys.ofAll(node.get(0).asList().stream()
                        .<@Nullable Object>map(StoredValues::decode)
                        .toList()));
            }
        }
        if (!taken.isEmpty()) {
            taken.removeAll(new Neo4jLookUps(connection).existingKeys(type.name(), taken));
        }
        String reason = "a node of \"" + type.name() + "\" with this identity is stored without a _key" + ADVICE;
        return positions.stream()
                .filter(i -> taken.contains(vertices.get(i).key()))
                .map(i -> new Refusal(i, reason))
                .toList();
    }

    /** The identities of at least those that these vertices would double. An index has no node that lacks one of its fields. */
    private List<Record> foreignNodes(VertexType type, List<String> present, List<Vertex> vertices)
            throws StoreException {
        if (present.isEmpty()) {
            return List.of();
        }
        List<String> identity = identityOfNode(type);
        String result = " RETURN [" + String.join(", ", identity) + "]";
        if (present.size() == identity.size()) {
            return connection.runInParts(
                    looking(type.name(), "UNWIND $rows AS row " + matchForeign(type, "row") + result),
                    vertices.stream().map(vertex -> spellings(type, vertex)).toList());
        }
        String conditions = IntStream.range(0, identity.size())
                .mapToObj(i -> (present.contains(type.identity().get(i)) ? "%s IS NOT NULL" : "coalesce(%s, '') = ''")
                        .formatted(identity.get(i)))
                .collect(Collectors.joining(" AND "));
        return connection.run(looking(
                type.name(),
                "MATCH (n:%s) WHERE %s AND n._key IS NULL".formatted(Neo4jNames.quoted(type.name()), conditions)
                        + result));
    }

    /** A condition that holds only if the vertex with these {@link #spellings} doubles no node. */
    static String noneOf(VertexType type, String spellings) {
        return type.isIdentifiedByKey()
                ? "true"
                : "size(%s) > 0 AND NOT EXISTS { %s }".formatted(spellings, matchForeign(type, spellings));
    }

    /** The same for an edge from {@code a} to {@code b}. */
    static String noneOf(RelationshipKind kind) {
        return "NOT EXISTS { (a)-[e:%s]->(b) WHERE e._key IS NULL }".formatted(Neo4jNames.quoted(kind.type()));
    }

    /** For each field of its identity, the values that another tool may have stored. Empty if it lacks a field. */
    static List<List<Object>> spellings(VertexType type, Vertex vertex) {
        List<List<Object>> spellings = new ArrayList<>(type.identity().size());
        for (String field : type.identity()) {
            Object value = vertex.properties().get(field);
            if (value == null) {
                return List.of();
            }
            spellings.add(StoredValues.spelledAs(Values.text(value)));
        }
        return spellings;
    }

    private static String matchForeign(VertexType type, String spellings) {
        List<String> identity = identityOfNode(type);
        return "MATCH (n:%1$s) USING INDEX n:%1$s(%2$s) WHERE %3$s AND n._key IS NULL"
                .formatted(
                        Neo4jNames.quoted(type.name()),
                        Layout.properties(type, type.identity()).stream()
                                .map(Neo4jNames::quoted)
                                .collect(Collectors.joining(", ")),
                        IntStream.range(0, identity.size())
                                .mapToObj(i -> identity.get(i) + " IN " + spellings + "[" + i + "]")
                                .collect(Collectors.joining(" AND ")));
    }

    private static List<String> identityOfNode(VertexType type) {
        return Layout.properties(type, type.identity()).stream()
                .map(name -> "n." + Neo4jNames.quoted(name))
                .toList();
    }

    /** Like {@link #amongVertices}, for edges of one kind. A store cannot tell which edge a relationship stands for, so any between their ends counts. */
    List<Refusal> amongEdges(RelationshipKind kind, List<Edge> edges, List<Integer> positions) throws StoreException {
        Statement search = looking(
                kind.type(),
                "UNWIND $rows AS row" + Patterns.matchNode("a", kind.source(), "row[0]")
                        + Patterns.matchNode("b", kind.target(), "row[1]")
                        + "WITH row, a, b WHERE NOT (" + noneOf(kind) + ") RETURN row");
        Set<List<String>> taken =
                connection
                        .runInParts(
                                search,
                                positions.stream()
                                        .map(i -> ends(edges.get(i)))
                                        .distinct()
                                        .toList())
                        .stream()
                        .map(row -> row.get(0).asList(Value::asString))
                        .collect(Collectors.toSet());
        List<Integer> beside = positions.stream()
                .filter(i -> taken.contains(ends(edges.get(i))))
                .toList();
        Set<String> stored = new Neo4jReads(connection, layout)
                .edges(beside.stream().map(edges::get).toList()).stream()
                        .map(Edge::key)
                        .collect(Collectors.toSet());
        String reason = "a relationship \"" + kind.type() + "\" between these ends is stored without a _key" + ADVICE;
        return beside.stream()
                .filter(i -> !stored.contains(edges.get(i).key()))
                .map(i -> new Refusal(i, reason))
                .toList();
    }

    private static List<String> ends(Edge edge) {
        return List.of(edge.source().key(), edge.target().key());
    }

    private static Statement looking(String name, String cypher) {
        return new Statement("look for what other tools have stored as \"" + name + "\"", cypher);
    }
}
