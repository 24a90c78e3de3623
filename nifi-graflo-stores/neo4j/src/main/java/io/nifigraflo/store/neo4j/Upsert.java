package io.nifigraflo.store.neo4j;

import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.store.OnExisting;
import java.util.function.UnaryOperator;

/**
 * The statements that write elements of one label or relationship type. Each returns how many of its rows it wrote. A
 * row starts with the element's values, and the rest serves to find its ends and its {@link Doubles}.
 *
 * @param ends the clauses that bind an edge's ends
 * @param isFree the condition that a row doubles nothing
 * @param pattern gives the pattern that binds {@code x}, with the given properties
 * @param match binds {@code e} to the stored element
 */
record Upsert(Purpose purpose, String ends, String isFree, UnaryOperator<String> pattern, String match) {
    private static final String ROWS = "UNWIND $rows AS row WITH row, row[0] AS values ";
    private static final String KEY = "values._key";
    private static final String COUNT = " RETURN count(*)";

    /** @param keys the constraint that keeps the elements' keys unique */
    record Purpose(IndexPlan keys, OnExisting onExisting) {
        String describe() {
            return "write " + (keys.ofNodes() ? "vertices" : "edges") + " of \"" + keys.token() + "\"";
        }
    }

    /** What the rows of a transaction are taken to be. A wrong guess costs time, and nothing else. */
    enum Guess {
        /** The constraint fails the transaction if one is stored. */
        NEW,
        /** A row that is not stored is left out. */
        STORED,
        MIXED;

        static Guess after(int created, int rows) {
            return created == rows ? NEW : created == 0 ? STORED : MIXED;
        }
    }

    static Upsert of(VertexType type, OnExisting onExisting) {
        return new Upsert(
                new Purpose(IndexPlan.ofKeys(true, type.name()), onExisting),
                "",
                Doubles.noneOf(type, "row[1]"),
                properties -> "(x:" + Neo4jNames.quoted(type.name()) + properties + ")",
                Patterns.matchNode("e", type.name(), KEY));
    }

    static Upsert of(RelationshipKind kind, OnExisting onExisting) {
        return new Upsert(
                new Purpose(IndexPlan.ofKeys(false, kind.type()), onExisting),
                Patterns.matchNode("a", kind.source(), "row[1]") + Patterns.matchNode("b", kind.target(), "row[2]"),
                Doubles.noneOf(kind),
                properties -> "(a)-[x:" + Neo4jNames.quoted(kind.type()) + properties + "]->(b)",
                Patterns.matchRelationship(kind.type(), KEY));
    }

    /** It leaves out each row that may double something. */
    Statement assuming(Guess guess) {
        String free = ends + "WITH * WHERE " + isFree;
        return statement(
                switch (guess) {
                    case NEW -> free + " CREATE " + pattern.apply("") + " SET x = values";
                    case STORED -> match + (purpose.onExisting() == OnExisting.KEEP ? "" : assignment("e"));
                    case MIXED -> free + merge();
                });
    }

    /** For rows that are known to double nothing. */
    Statement ofAll() {
        return statement(ends + merge());
    }

    /** Under its constraint, MERGE finds a relationship through the index, and not by walking a node's others. */
    private String merge() {
        return " MERGE " + pattern.apply(" {_key: " + KEY + "}") + assignment("x");
    }

    private String assignment(String element) {
        return switch (purpose.onExisting()) {
            case UPDATE -> " SET " + element + " += values";
            case REPLACE -> " SET " + element + " = values";
            case KEEP -> " ON CREATE SET " + element + " += values";
        };
    }

    private Statement statement(String clauses) {
        return new Statement(purpose.describe(), ROWS + clauses + COUNT);
    }
}
