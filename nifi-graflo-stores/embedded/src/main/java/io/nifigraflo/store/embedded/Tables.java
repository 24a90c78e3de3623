package io.nifigraflo.store.embedded;

import com.arcadedb.database.Database;
import com.arcadedb.database.DatabaseInternal;
import com.arcadedb.database.Document;
import com.arcadedb.database.Identifiable;
import com.arcadedb.database.RID;
import com.arcadedb.database.Record;
import com.arcadedb.engine.Bucket;
import com.arcadedb.graph.Edge;
import com.arcadedb.graph.MutableVertex;
import com.arcadedb.index.IndexCursor;
import com.arcadedb.index.TypeIndex;
import com.arcadedb.schema.DocumentType;
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
import io.nifigraflo.store.embedded.Catalog.Table;
import io.nifigraflo.store.embedded.Catalog.VertexTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The catalog's tables as ArcadeDB has them: their creation, index look-ups, scans and transactions. */
final class Tables {
    private static final int PAGE_SIZE = 64 * 1024;

    /** A transaction holds a copy of each page that it changes, and scattered edges change up to four each. */
    private static final long MAX_CHANGED_PAGES = Runtime.getRuntime().maxMemory() / 16 / PAGE_SIZE;

    private final Database database;
    private final Map<String, String> vertexTypesByLabel = new HashMap<>();

    Tables(Database database) {
        this.database = database;
    }

    /** Creates whatever part of the table is missing, as it may be after a crash. */
    void create(Table table) {
        Schema schema = database.getSchema();
        if (!schema.existsType(table.label())) {
            List<Bucket> buckets = List.of(
                    schema.existsBucket(table.bucket())
                            ? schema.getBucketByName(table.bucket())
                            : schema.createBucket(table.bucket()));
            (table instanceof VertexTable ? schema.buildVertexType() : schema.buildEdgeType())
                    .withName(table.label())
                    .withBuckets(buckets)
                    .create();
        }
        if (table instanceof VertexTable vertices) {
            vertexTypesByLabel.put(vertices.label(), vertices.name());
        }
        createIndex(table, StoredProperties.KEY, true);
    }

    void createIndex(Table table, String property, boolean unique) {
        DocumentType type = database.getSchema().getType(table.label());
        if (type.getIndexByProperties(property) == null) {
            type.getOrCreateProperty(property, Type.STRING);
            database.getSchema()
                    .buildTypeIndex(table.label(), new String[] {property})
                    .withType(Schema.INDEX_TYPE.LSM_TREE)
                    .withUnique(unique)
                    .withPageSize(PAGE_SIZE)
                    .create();
        }
    }

    @Nullable
    RID withKey(Table table, String key) {
        IndexCursor found = lookUp(table, StoredProperties.KEY, key);
        return found.hasNext() ? found.next().getIdentity() : null;
    }

    List<RID> withEntry(Table table, TextIndex index, String entry) {
        List<RID> found = new ArrayList<>();
        for (Identifiable match : lookUp(table, index.property(), entry)) {
            found.add(match.getIdentity());
        }
        return found;
    }

    /** An entry that two records share, if there is one. */
    @Nullable
    String repeatedEntry(Table table, TextIndex index) {
        Iterator<Record> records = database.iterateType(table.label(), false);
        while (records.hasNext()) {
            String entry = records.next().asDocument().getString(index.property());
            if (entry != null && withEntry(table, index, entry).size() > 1) {
                return entry;
            }
        }
        return null;
    }

    private IndexCursor lookUp(Table table, String property, String text) {
        TypeIndex index = database.getSchema().getType(table.label()).getIndexByProperties(property);
        return index.get(new Object[] {text});
    }

    Document load(RID id) {
        return database.lookupByRID(id, true).asDocument();
    }

    /** Lets {@code change} rewrite each record of the table, in as many transactions as that takes. */
    void rewrite(Table table, Consumer<Document> change) {
        begin();
        database.iterateType(table.label(), false).forEachRemaining(record -> {
            // The scan's own copy may date from before a commit.
            change.accept(load(record.getIdentity()));
            commitIfLarge();
        });
        commit();
    }

    /** An edge's source and target type; nothing for a vertex. */
    List<String> ends(Document record) {
        return record instanceof Edge edge ? List.of(vertexType(edge.getOut()), vertexType(edge.getIn())) : List.of();
    }

    private String vertexType(RID vertex) {
        String label = database.getSchema().getTypeNameByBucketId(vertex.getBucketId());
        return vertexTypesByLabel.getOrDefault(label, label);
    }

    MutableVertex newVertex(VertexTable table) {
        return database.newVertex(table.label());
    }

    void begin() {
        database.begin();
    }

    /** Keeps a long run of writes within the heap. */
    void commitIfLarge() {
        if (((DatabaseInternal) database).getTransaction().getModifiedPages() >= MAX_CHANGED_PAGES) {
            commit();
            begin();
        }
    }

    void commit() {
        database.commit();
    }
}
