package io.nifigraflo.bench;

import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Session;

/** The baseline for Neo4j: ready-made rows, merged by one statement after the other, in transactions as large as the store's. */
final class Neo4jLoop implements Links.Sink {
    private static final int ROWS_PER_TRANSACTION = 1000;

    private final Map<String, List<Object>> verticesByType = new HashMap<>();
    private final Map<String, List<Object>> edgesByRelation = new HashMap<>();

    Neo4jLoop(Path links) throws IOException {
        Links.read(links, this);
    }

    @Override
    public void vertex(String type, String id, String note) {
        verticesByType
                .computeIfAbsent(type, absent -> new ArrayList<>())
                .add(Map.of("_key", id, "id", id, "note", note));
    }

    @Override
    public void edge(Links.Link link) {
        edgesByRelation
                .computeIfAbsent(link.relation(), absent -> new ArrayList<>())
                .add(Map.of(
                        "source", link.source(),
                        "target", link.target(),
                        "values", Map.of("_key", link.key(), "since", link.since(), "messages", link.messages())));
    }

    /** The constraints must exist. */
    Timing run(Neo4jServer server) {
        Timing start = Timing.now();
        try (Session session = server.session()) {
            verticesByType.forEach((type, rows) -> merge(
                    session, "UNWIND $rows AS row MERGE (x:%s {_key: row._key}) SET x += row".formatted(type), rows));
            edgesByRelation.forEach((relation, rows) -> merge(session, """
                    UNWIND $rows AS row
                    MATCH (a:service {_key: row.source}) USING INDEX a:service(_key)
                    MATCH (b:queue {_key: row.target}) USING INDEX b:queue(_key)
                    MERGE (a)-[x:%s {_key: row.values._key}]->(b) SET x += row.values
                    """.formatted(relation), rows));
        }
        return Timing.since(start);
    }

    private static void merge(Session session, String cypher, List<Object> rows) {
        for (int from = 0; from < rows.size(); from += ROWS_PER_TRANSACTION) {
            List<Object> part = rows.subList(from, Math.min(rows.size(), from + ROWS_PER_TRANSACTION));
            session.executeWriteWithoutResult(
                    transaction -> transaction.run(cypher, Map.of("rows", part)).consume());
        }
    }
}
