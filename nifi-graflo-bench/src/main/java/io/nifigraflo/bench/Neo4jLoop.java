package io.nifigraflo.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.neo4j.driver.Session;

/** The baseline for Neo4j: ready-made rows, merged by one statement after the other, in transactions as large as the store's. */
final class Neo4jLoop implements Links.Sink {
    private static final int ROWS_PER_TRANSACTION = 1000;

    private final String sourceType;
    private final String targetType;
    private final Map<String, List<Object>> verticesByType = new HashMap<>();
    private final Map<String, List<Object>> edgesByRelation = new HashMap<>();

    private Neo4jLoop(String sourceType, String targetType) {
        this.sourceType = sourceType;
        this.targetType = targetType;
    }

    static Neo4jLoop ofLinks(Path links) throws IOException {
        Neo4jLoop loop = new Neo4jLoop("service", "queue");
        Links.read(links, loop);
        return loop;
    }

    static Neo4jLoop ofStaff(Path staff) throws IOException {
        Neo4jLoop loop = new Neo4jLoop("employee", "team");
        Set<String> teams = new HashSet<>();
        try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(staff)) {
            rows.skipLines(1);
            for (CsvRecord row : rows) {
                String id = row.getField(0);
                String team = row.getField(4);
                add(
                        loop.verticesByType,
                        "employee",
                        Map.of(
                                "_key",
                                id,
                                "id",
                                id,
                                "name",
                                row.getField(1),
                                "hired",
                                LocalDate.parse(row.getField(2)),
                                "salary",
                                Long.valueOf(row.getField(3))));
                if (teams.add(team)) {
                    add(loop.verticesByType, "team", Map.of("_key", team, "id", team));
                }
                add(
                        loop.edgesByRelation,
                        "works_in",
                        Map.of("source", id, "target", team, "values", Map.of("_key", id + ">" + team)));
            }
        }
        return loop;
    }

    @Override
    public void vertex(String type, String id, String note) {
        add(verticesByType, type, Map.of("_key", id, "id", id, "note", note));
    }

    @Override
    public void edge(Links.Link link) {
        add(
                edgesByRelation,
                link.relation(),
                Map.of(
                        "source", link.source(),
                        "target", link.target(),
                        "values", Map.of("_key", link.key(), "since", link.since(), "messages", link.messages())));
    }

    private static void add(Map<String, List<Object>> groups, String group, Object row) {
        groups.computeIfAbsent(group, absent -> new ArrayList<>()).add(row);
    }

    /** The constraints must exist. */
    Timing run(Neo4jServer server) {
        Timing start = Timing.now();
        try (Session session = server.session()) {
            verticesByType.forEach((type, rows) -> merge(
                    session, "UNWIND $rows AS row MERGE (x:%s {_key: row._key}) SET x += row".formatted(type), rows));
            edgesByRelation.forEach(
                    (relation, rows) -> merge(session, """
                    UNWIND $rows AS row
                    MATCH (a:%1$s {_key: row.source}) USING INDEX a:%1$s(_key)
                    MATCH (b:%2$s {_key: row.target}) USING INDEX b:%2$s(_key)
                    MERGE (a)-[x:%3$s {_key: row.values._key}]->(b) SET x += row.values
                    """.formatted(sourceType, targetType, relation), rows));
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
