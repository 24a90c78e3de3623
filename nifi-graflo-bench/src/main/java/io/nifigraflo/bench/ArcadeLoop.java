package io.nifigraflo.bench;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.Database;
import com.arcadedb.database.DatabaseFactory;
import com.arcadedb.database.RID;
import com.arcadedb.graph.MutableVertex;
import com.arcadedb.index.IndexCursor;
import com.arcadedb.log.LogManager;
import com.arcadedb.log.Slf4jLogger;
import com.arcadedb.schema.DocumentType;
import com.arcadedb.schema.EdgeType;
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
import com.arcadedb.schema.VertexType;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * The baseline for {@code load} and for mirrors: keyed upserts written for these files alone, with the store's transaction size,
 * tuning and sync at each commit. It remembers where every vertex is, and its edge keys need no digest.
 */
final class ArcadeLoop {
    private static final List<String> VERTEX_TYPES = List.of("Author", "Book", "Press");
    private static final List<String> EDGE_TYPES = List.of("WROTE", "MENTORS", "SIGNED_WITH", "PRINTED");
    private static final String EMPLOYEE = "employee";
    private static final String TEAM = "team";
    private static final String WORKS_IN = "works_in";
    private static final String ID = "id";
    private static final int ROWS_PER_TRANSACTION = 10_000;
    private static final int INDEX_PAGE_BYTES = 64 * 1024;
    private static final int FULL_SYNC = 2;

    static {
        // The default logger creates ./log.
        LogManager.instance().setLogger(new Slf4jLogger());
    }

    private final Database database;
    private final Map<String, RID> vertices = new HashMap<>();

    private ArcadeLoop(Database database) {
        this.database = database;
    }

    /** The files are those of objects and relations, or the one of staff. */
    static void load(Path graph, List<Path> files) throws IOException {
        GlobalConfiguration.POLYGLOT_ENGINE_ENABLED.setValue(false);
        GlobalConfiguration.GRAPH_SUPERNODE_THRESHOLD.setValue(0);
        GlobalConfiguration.TX_WAL_FLUSH.setValue(FULL_SYNC);
        try (DatabaseFactory factory = new DatabaseFactory(graph.toString());
                Database database = factory.create()) {
            ArcadeLoop loop = new ArcadeLoop(database);
            if (files.size() == 1) {
                loop.create(List.of(EMPLOYEE, TEAM), List.of(WORKS_IN));
                loop.forEachRow(files.getFirst(), loop::upsertEmployee);
            } else {
                loop.create(VERTEX_TYPES, EDGE_TYPES);
                loop.forEachRow(
                        files.getFirst(),
                        (header, cells) -> loop.upsertVertex(cells[1], header, cells, 2, cells.length));
                loop.forEachRow(files.getLast(), (header, cells) -> loop.upsertEdge(cells[1], cells[2], cells[4]));
            }
        }
    }

    static void check(Path graph, long vertices, long edges) {
        try (DatabaseFactory factory = new DatabaseFactory(graph.toString());
                Database database = factory.open()) {
            Checks.expect("vertices", count(database, VertexType.class), vertices);
            Checks.expect("edges", count(database, EdgeType.class), edges);
        }
    }

    private static long count(Database database, Class<? extends DocumentType> kind) {
        return database.getSchema().getTypes().stream()
                .filter(kind::isInstance)
                .mapToLong(type -> database.countType(type.getName(), false))
                .sum();
    }

    private void create(List<String> vertexTypes, List<String> edgeTypes) {
        vertexTypes.forEach(name -> index(database.getSchema().createVertexType(name, 1)));
        edgeTypes.forEach(name -> index(database.getSchema().createEdgeType(name, 1)));
    }

    private void index(DocumentType type) {
        type.createProperty(ID, Type.STRING);
        type.createTypeIndex(Schema.INDEX_TYPE.LSM_TREE, true, new String[] {ID}, INDEX_PAGE_BYTES);
    }

    private void forEachRow(Path file, BiConsumer<String[], String[]> upsert) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            String[] header = lines.readLine().split(",", -1);
            database.begin();
            int rows = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                upsert.accept(header, line.split(",", -1));
                if (++rows % ROWS_PER_TRANSACTION == 0) {
                    database.commit();
                    database.begin();
                }
            }
            database.commit();
        }
    }

    private void upsertEmployee(String[] header, String[] cells) {
        String team = cells[4];
        upsertVertex(EMPLOYEE, header, cells, 1, 4);
        if (!vertices.containsKey(team)) {
            upsertVertex(TEAM, header, new String[] {team}, 1, 1);
        }
        upsertEdge(cells[0], WORKS_IN, team);
    }

    /** The first cell is its id, and a range of the others are its values. */
    private void upsertVertex(String type, String[] header, String[] cells, int from, int to) {
        String id = cells[0];
        IndexCursor stored = database.lookupByKey(type, ID, id);
        MutableVertex vertex = stored.hasNext() ? stored.next().asVertex().modify() : database.newVertex(type);
        vertex.set(ID, id);
        for (int column = from; column < to; column++) {
            if (!cells[column].isEmpty()) {
                vertex.set(header[column], typed(header[column], cells[column]));
            }
        }
        vertices.put(id, vertex.save().getIdentity());
    }

    private static Object typed(String column, String cell) {
        return switch (column) {
            case "born", "hired" -> LocalDate.parse(cell).toString();
            case "founded", "salary" -> Long.valueOf(cell);
            default -> cell;
        };
    }

    private void upsertEdge(String source, String relation, String target) {
        String id = source + ">" + target;
        if (!database.lookupByKey(relation, ID, id).hasNext()) {
            database.lookupByRID(Objects.requireNonNull(vertices.get(source)), true)
                    .asVertex()
                    .newEdge(relation, Objects.requireNonNull(vertices.get(target)), ID, id);
        }
    }
}
