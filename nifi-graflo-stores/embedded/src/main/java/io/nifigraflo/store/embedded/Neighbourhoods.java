package io.nifigraflo.store.embedded;

import com.arcadedb.database.Database;
import com.arcadedb.graph.Vertex;
import io.nifigraflo.store.embedded.Inventory.VertexTable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Walks an open {@link EmbeddedGraph} from the vertices that it has given out. The streams are lazy. */
public final class Neighbourhoods {
    private final Database database;
    private final RecordDecoder decoder;
    private final Map<String, String> labels = new HashMap<>();

    Neighbourhoods(Database database, Inventory inventory, RecordDecoder decoder) {
        this.database = database;
        this.decoder = decoder;
        for (VertexTable table : inventory.vertexTypes()) {
            labels.put(table.name(), table.label());
        }
    }

    public StoredVertex source(StoredEdge edge) {
        return decoder.storedVertex(find(edge.source(), edge.sourceKey()));
    }

    public StoredVertex target(StoredEdge edge) {
        return decoder.storedVertex(find(edge.target(), edge.targetKey()));
    }

    public Stream<StoredEdge> outgoing(StoredVertex vertex) {
        return edges(vertex, Vertex.DIRECTION.OUT);
    }

    public Stream<StoredEdge> incoming(StoredVertex vertex) {
        return edges(vertex, Vertex.DIRECTION.IN);
    }

    private Stream<StoredEdge> edges(StoredVertex vertex, Vertex.DIRECTION direction) {
        return StreamSupport.stream(
                        find(vertex.type(), vertex.key()).getEdges(direction).spliterator(), false)
                .map(decoder::edge);
    }

    private Vertex find(String type, String key) {
        return database.lookupByKey(labels.get(type), StoredProperties.KEY, key)
                .next()
                .asVertex();
    }
}
