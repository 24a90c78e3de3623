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
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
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
 * The baseline for {@code load}: keyed upserts written for these two files alone, with the store's transaction size,
 * tuning and sync at each commit. It remembers where every vertex is, and its edge keys need no digest.
 */
final class ArcadeLoop {
    private static final List<String> VERTEX_TYPES = List.of("Author", "Book", "Press");
    private static final List<String> EDGE_TYPES = List.of("WROTE", "MENTORS", "SIGNED_WITH", "PRINTED");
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

    static void load(Path graph, Path objects, Path relations) throws IOException {

        GlobalConfiguration.POLYGLOT_ENGINE_ENABLED.setValue(false);
        GlobalConfiguration.GRAPH_SUPERNODE_THRESHOLD.setValue(0);
        GlobalConfiguration.TX_WAL_FLUSH.setValue(FULL_SYNC);
        try (DatabaseFactory factory = new DatabaseFactory(graph.toString());
                Database database = factory.create()) {
            ArcadeLoop loop = new ArcadeLoop(database);
            VERTEX_TYPES.forEach(name -> loop.index(database.getSchema().createVertexType(name, 1)));
            EDGE_TYPES.forEach(name -> loop.index(database.getSchema().createEdgeType(name, 1)));
            loop.forEachRow(objects, loop::upsertVertex);
            loop.forEachRow(relations, (header, cells) -> loop.upsertEdge(cells));
        }
    }

    static void check(Path graph, int vertices, int edges) {
        try (DatabaseFactory factory = new DatabaseFactory(graph.toString());
                Database database = factory.open()) {
            Checks.expect("vertices", count(database, VERTEX_TYPES), vertices);
            Checks.expect("edges", count(database, EDGE_TYPES), edges);
        }
    }

    private static long count(Database database, List<String> types) {
        return types.stream().mapToLong(type -> database.countType(type, false)).sum();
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

    private void upsertVertex(String[] header, String[] cells) {
        String id = cells[0];
        String type = cells[1];
        IndexCursor stored = database.lookupByKey(type, ID, id);
        MutableVertex vertex = stored.hasNext() ? stored.next().asVertex().modify() : database.newVertex(type);
        vertex.set(ID, id);
        for (int column = 2; column < cells.length; column++) {
            if (!cells[column].isEmpty()) {
                vertex.set(header[column], typed(header[column], cells[column]));
            }
        }
        vertices.put(id, vertex.save().getIdentity());
    }

    private static Object typed(String column, String cell) {
        return switch (column) {
            case "born" -> LocalDate.parse(cell).toString();
            case "founded" -> Long.valueOf(cell);
            default -> cell;
        };
    }

    private void upsertEdge(String[] cells) {
        String source = cells[1];
        String relation = cells[2];
        String target = cells[4];
        String id = source + ">" + target;
        if (!database.lookupByKey(relation, ID, id).hasNext()) {
            database.lookupByRID(Objects.requireNonNull(vertices.get(source)), true)
                    .asVertex()
                    .newEdge(relation, Objects.requireNonNull(vertices.get(target)), ID, id);
        }
    }
}
