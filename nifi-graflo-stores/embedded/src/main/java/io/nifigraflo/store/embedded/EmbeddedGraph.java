package io.nifigraflo.store.embedded;

import com.arcadedb.database.Database;
import com.arcadedb.database.Document;
import com.arcadedb.database.Identifiable;
import com.arcadedb.exception.DatabaseIsReadOnlyException;
import com.arcadedb.exception.QueryNotIdempotentException;
import com.arcadedb.index.TypeIndex;
import com.arcadedb.query.sql.executor.ResultSet;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.embedded.Catalog.EdgeTable;
import io.nifigraflo.store.embedded.Catalog.Role;
import io.nifigraflo.store.embedded.Catalog.Table;
import io.nifigraflo.store.embedded.Catalog.VertexTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An embedded graph, opened to be read by one thread. It needs neither NiFi nor the manifest. */
public final class EmbeddedGraph implements AutoCloseable {
    private static final Comparator<@Nullable String> RELATION_ORDER = Comparator.nullsFirst(Comparator.naturalOrder());

    private final GraphFolder folder;
    private final Catalog catalog;
    private final Database database;
    private final RecordDecoder decoder;

    /** Takes elements one at a time, and may fail as a writer of files does. */
    public interface Visitor<T> {
        void visit(T element) throws IOException;
    }

    private EmbeddedGraph(GraphFolder folder) throws IOException, StoreException {
        if (!Engine.exists(folder.path())) {
            throw GraphFolder.noGraph(folder.path());
        }
        this.folder = folder;
        this.catalog = Catalog.read(folder.path());
        this.decoder = new RecordDecoder(catalog);
        this.database = Engine.openToRead(folder.path());
    }

    /** Keeps writers out until closed. If the last writer was killed, its log is replayed first. */
    public static EmbeddedGraph openReadOnly(Path path) throws StoreException {
        try {
            if (Engine.needsRecovery(path)) {
                try (GraphFolder folder = GraphFolder.lockToWrite(path)) {
                    Catalog.read(folder.path());
                    Engine.openToWrite(folder.path(), true).close();
                }
            }
            GraphFolder folder = GraphFolder.lockToRead(path);
            try {
                return new EmbeddedGraph(folder);
            } catch (IOException | StoreException | RuntimeException e) {
                folder.close();
                throw e;
            }
        } catch (IOException | RuntimeException e) {
            throw GraphFolder.failure(path, e);
        }
    }

    /** The number of vertices of each type that has any. */
    public SortedMap<String, Long> vertexCounts() {
        SortedMap<String, Long> counts = new TreeMap<>();
        catalog.vertexTypes().forEach(table -> counts.put(table.name(), count(table)));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    /** The number of edges of each relation that has any. Those without a relation come first, under null. */
    public SortedMap<@Nullable String, Long> edgeCounts() {
        SortedMap<@Nullable String, Long> counts = new TreeMap<>(RELATION_ORDER);
        for (EdgeTable table : catalog.edgeTypes()) {
            if (table.role() == Role.SHARED) {
                inKeyOrder(table)
                        .forEachRemaining(edge ->
                                counts.merge(edge.asDocument().getString(StoredProperties.RELATION), 1L, Long::sum));
            } else if (count(table) > 0) {
                counts.merge(table.relation(), count(table), Long::sum);
            }
        }
        return counts;
    }

    /** Visits a type's vertices by key. An identity of {@code _key} is given as a property of that name. */
    public void forEachVertex(String type, Visitor<Fields> visitor) throws IOException {
        for (VertexTable table : catalog.vertexTypes()) {
            if (table.name().equals(type)) {
                forEach(table, record -> visitor.visit(decoder.vertex(record)));
            }
        }
    }

    /** Visits the edges by relation, and within one by key. The relations that share an edge type come last. */
    public void forEachEdge(Visitor<StoredEdge> visitor) throws IOException {
        List<EdgeTable> tables = catalog.edgeTypes().stream()
                .sorted(Comparator.comparing((EdgeTable table) -> table.role() == Role.SHARED)
                        .thenComparing(table -> Objects.requireNonNullElse(table.relation(), "")))
                .toList();
        for (EdgeTable table : tables) {
            forEach(table, record -> visitor.visit(decoder.edge(record.asEdge())));
        }
    }

    /**
     * Runs openCypher, which can read this graph and nothing else. A row's names are its columns. A vertex comes as its
     * {@code _type} and properties, an edge as its {@code _relation}, {@code _source}, {@code _target} and properties,
     * and a path as a list of both.
     */
    public void query(String cypher, Visitor<Fields> rows) throws QueryException, IOException {
        try (ResultSet result = querying(() -> database.query("opencypher", cypher))) {
            while (querying(result::hasNext)) {
                rows.visit(querying(() -> decoder.row(result.next())));
            }
        }
    }

    /** Tells the query's faults from the visitor's. */
    private static <T> T querying(Supplier<T> step) throws QueryException {
        try {
            return step.get();
        } catch (RuntimeException e) {
            Throwable root = e;
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof QueryNotIdempotentException || cause instanceof DatabaseIsReadOnlyException) {
                    throw new QueryException("The query would change the graph, and queries may only read", e);
                }
                if (cause instanceof SecurityException) {
                    throw new QueryException("A query may read only the graph, and no file or URL", e);
                }
                root = cause.getMessage() == null ? root : cause;
            }
            throw new QueryException(Objects.requireNonNullElse(root.getMessage(), root.toString()), e);
        }
    }

    private void forEach(Table table, Visitor<Document> visitor) throws IOException {
        Iterator<Identifiable> records = inKeyOrder(table);
        while (records.hasNext()) {
            visitor.visit(records.next().asDocument());
        }
    }

    private Iterator<Identifiable> inKeyOrder(Table table) {
        if (count(table) == 0) {
            return Collections.emptyIterator();
        }
        TypeIndex keys = database.getSchema().getType(table.label()).getIndexByProperties(StoredProperties.KEY);
        return keys.iterator(true);
    }

    /** A killed writer may have listed a table without creating it. */
    private long count(Table table) {
        return database.getSchema().existsType(table.label()) ? database.countType(table.label(), false) : 0;
    }

    @Override
    public void close() throws IOException {
        try (folder) {
            database.close();
        }
    }
}
