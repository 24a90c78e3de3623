package io.nifigraflo.store.neo4j;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.store.Clearing;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.neo4j.Upsert.Guess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes vertices and edges by their keys, clears their properties, and finds the ones that Neo4j refuses. */
final class Neo4jWrites {
    /** For fewer rows, a right guess saves less than a wrong one costs. */
    private static final int WORTH_A_GUESS = 100;

    private final Connection connection;
    private final Layout layout;
    private final Neo4jProvisioning provisioning;
    private final Doubles doubles;

    /** The next transaction of a type is taken to be like its last. */
    private final Map<Upsert.Purpose, Guess> guesses = new ConcurrentHashMap<>();

    /** An element's position in the write, and its item of {@code $rows}. */
    private record Row(int position, Object parameter) {}

    /** Refuses those of the elements at some positions that would double another tool's. */
    private interface DoublesAmong {
        List<Refusal> at(List<Integer> positions) throws StoreException;
    }

    Neo4jWrites(Connection connection, Layout layout, Neo4jProvisioning provisioning) {
        this.connection = connection;
        this.layout = layout;
        this.provisioning = provisioning;
        doubles = new Doubles(connection, layout);
    }

    List<Refusal> vertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException {
        List<Refusal> refusals = new ArrayList<>();
        prepareFor(vertices);
        for (Map.Entry<String, List<Integer>> group :
                positionsBy(vertices, Vertex::type).entrySet()) {
            VertexType type = layout.type(group.getKey());
            Set<String> dates = layout.dates(type.name());
            for (List<Row> part : parts(group.getValue(), i -> parameter(vertices.get(i), type, dates))) {
                upsert(Upsert.of(type, onExisting), part, some -> doubles.amongVertices(vertices, some), refusals);
            }
        }
        return inOrder(refusals);
    }

    List<Refusal> edges(List<Edge> edges, OnExisting onExisting) throws StoreException {
        List<Refusal> refusals = new ArrayList<>();
        prepareFor(edges);
        for (Map.Entry<RelationshipKind, List<Integer>> group :
                positionsBy(edges, RelationshipKind::of).entrySet()) {
            RelationshipKind kind = group.getKey();
            if (provisioning.prepare(kind)) {
                Set<String> dates = layout.dates(kind);
                for (List<Row> part :
                        parts(bySource(kind, edges, group.getValue()), i -> parameter(edges.get(i), kind, dates))) {
                    upsert(Upsert.of(kind, onExisting), part, some -> doubles.amongEdges(kind, edges, some), refusals);
                }
            } else {
                String reason =
                        "the database has %d relationship types, and the relation \"%s\" would be one more; declare it in the manifest"
                                .formatted(Neo4jProvisioning.MAX_RELATIONSHIP_TYPES, kind.relation());
                group.getValue().forEach(position -> refusals.add(new Refusal(position, reason)));
            }
        }
        return inOrder(refusals);
    }

    /** Only a constraint catches a wrong guess that rows are new, and someone may have dropped it. */
    private void prepareFor(List<?> elements) throws StoreException {
        provisioning.prepare();
        if (elements.size() >= WORTH_A_GUESS && guesses.containsValue(Guess.NEW)) {
            provisioning.refresh();
        }
    }

    /** A transaction then changes fewer nodes. Under a unique index they stay in order, so that the first takes a value. */
    private List<Integer> bySource(RelationshipKind kind, List<Edge> edges, List<Integer> positions) {
        return layout.hasUniqueValues(kind)
                ? positions
                : positions.stream()
                        .sorted(Comparator.comparing(i -> edges.get(i).source().key()))
                        .toList();
    }

    /** Tries the quick statements first, each of which writes all the rows or none. */
    private void upsert(Upsert upsert, List<Row> rows, DoublesAmong doubling, List<Refusal> refusals)
            throws StoreException {
        Guess guess = rows.size() >= WORTH_A_GUESS
                        && provisioning.has(upsert.purpose().keys())
                ? guesses.getOrDefault(upsert.purpose(), Guess.MIXED)
                : Guess.MIXED;
        if (writesAll(upsert, guess, rows) || (guess != Guess.MIXED && writesAll(upsert, Guess.MIXED, rows))) {
            return;
        }
        guesses.remove(upsert.purpose());
        List<Refusal> refused = doubling.at(rows.stream().map(Row::position).toList());
        refusals.addAll(refused);
        Set<Integer> left = refused.stream().map(Refusal::position).collect(Collectors.toSet());
        writeOrHalve(
                upsert.ofAll(),
                rows.stream().filter(row -> !left.contains(row.position())).toList(),
                refusals);
    }

    private boolean writesAll(Upsert upsert, Guess guess, List<Row> rows) throws StoreException {
        Statement statement = with(upsert.assuming(guess), rows);
        try {
            Connection.Answer answer = connection.attempt(statement, given -> isWhole(given, rows));
            if (guess == Guess.MIXED) {
                guesses.put(upsert.purpose(), Guess.after(answer.created(), rows.size()));
            }
            return isWhole(answer, rows);
        } catch (Failure e) {
            if (e.why() != Failure.Cause.DATA && e.why() != Failure.Cause.SIZE) {
                throw connection.giveUp(statement, e);
            }
            return false;
        }
    }

    List<Refusal> clearVertices(List<Clearing<VertexId>> clearings) throws StoreException {
        return clear(clearings, VertexId::type, VertexId::key, type -> Patterns.matchNode("e", type, "row[0]"));
    }

    List<Refusal> clearEdges(List<Clearing<Edge>> clearings) throws StoreException {
        return clear(
                clearings,
                edge -> Neo4jNames.relationshipType(edge.relation()),
                Edge::key,
                type -> Patterns.matchRelationship(type, "row[0]"));
    }

    private <T> List<Refusal> clear(
            List<Clearing<T>> clearings, Function<T, String> type, Function<T, String> key, UnaryOperator<String> match)
            throws StoreException {
        List<Refusal> refusals = new ArrayList<>();
        for (Map.Entry<String, List<Integer>> group : positionsBy(clearings, clearing -> type.apply(clearing.element()))
                .entrySet()) {
            Statement statement = new Statement(
                    "clear properties of \"" + group.getKey() + "\"",
                    "UNWIND $rows AS row" + match.apply(group.getKey()) + "SET e += row[1]");
            for (List<Row> part : parts(
                    group.getValue(),
                    i -> List.of(
                            key.apply(clearings.get(i).element()),
                            nulls(clearings.get(i).names())))) {
                writeOrHalve(statement, part, refusals);
            }
        }
        return inOrder(refusals);
    }

    /** To set a property to null is to remove it. */
    private static Map<String, @Nullable Object> nulls(Set<String> names) {
        Map<String, @Nullable Object> cleared = new HashMap<>();
        names.forEach(name -> cleared.put(Neo4jNames.property(name), null));
        return cleared;
    }

    private static Object parameter(Vertex vertex, VertexType type, Set<String> dates) {
        return List.of(
                StoredValues.properties(vertex.key(), vertex.properties(), dates), Doubles.spellings(type, vertex));
    }

    private static Object parameter(Edge edge, RelationshipKind kind, Set<String> dates) {
        Map<String, Object> values = StoredValues.properties(edge.key(), edge.properties(), dates);
        String relation = kind.sharedRelation();
        if (relation != null) {
            values.put(Neo4jNames.RELATION, relation);
        }
        return List.of(values, edge.source().key(), edge.target().key());
    }

    private List<List<Row>> parts(List<Integer> positions, IntFunction<Object> parameter) {
        return connection.parts(
                positions.stream().map(i -> new Row(i, parameter.apply(i))).toList(),
                row -> StoredValues.size(row.parameter()));
    }

    private static Statement with(Statement statement, List<Row> rows) {
        return statement.withRows(rows.stream().map(Row::parameter).toList());
    }

    /** An upsert counts its rows. A clear returns nothing, since it skips what is not stored. */
    private static boolean isWhole(Connection.Answer answer, List<Row> rows) {
        return answer.rows().isEmpty() || answer.rows().getFirst().get(0).asInt() >= rows.size();
    }

    /** One bad element fails its whole transaction, so the halves are tried until it stands alone. */
    private void writeOrHalve(Statement merge, List<Row> rows, List<Refusal> refusals) throws StoreException {
        try {
            if (!rows.isEmpty() && !isWhole(connection.attempt(with(merge, rows)), rows)) {
                throw new Failure(Failure.Cause.OUTAGE, "a vertex at the end of one was removed meanwhile");
            }
        } catch (Failure e) {
            if (rows.size() > 1 && (e.why() == Failure.Cause.DATA || e.why() == Failure.Cause.SIZE)) {
                writeOrHalve(merge, rows.subList(0, rows.size() / 2), refusals);
                writeOrHalve(merge, rows.subList(rows.size() / 2, rows.size()), refusals);
            } else if (e.why() == Failure.Cause.DATA) {
                refusals.add(new Refusal(rows.getFirst().position(), e.reason()));
            } else {
                throw connection.giveUp(merge, e);
            }
        }
    }

    private static <T, K> Map<K, List<Integer>> positionsBy(List<T> elements, Function<T, K> group) {
        return Groups.of(IntStream.range(0, elements.size()).boxed().toList(), i -> group.apply(elements.get(i)));
    }

    private static List<Refusal> inOrder(List<Refusal> refusals) {
        refusals.sort(Comparator.comparingInt(Refusal::position));
        return refusals;
    }
}
