package io.nifigraflo.store.neo4j;

/** Clauses that find an element by its key. The hints keep a plan that was made for an empty graph from scanning a full one. */
final class Patterns {
    private Patterns() {}

    static String matchNode(String variable, String type, String key) {
        return " MATCH (%1$s:%2$s {_key: %3$s}) USING INDEX %1$s:%2$s(_key) "
                .formatted(variable, Neo4jNames.quoted(type), key);
    }

    /** Binds {@code e}. */
    static String matchRelationship(String type, String key) {
        return " MATCH ()-[e:%1$s {_key: %2$s}]->() USING INDEX e:%1$s(_key) ".formatted(Neo4jNames.quoted(type), key);
    }
}
