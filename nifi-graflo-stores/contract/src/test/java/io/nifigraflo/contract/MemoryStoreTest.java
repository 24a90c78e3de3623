package io.nifigraflo.contract;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStoreService;
import java.util.List;

class MemoryStoreTest extends GraphStoreContract {
    private final MemoryStore store = new MemoryStore();

    @Override
    public GraphStoreService service() {
        return store;
    }

    @Override
    public List<Vertex> storedVertices(String type) {
        return store.storedVertices(type);
    }

    @Override
    public List<Edge> storedEdges() {
        return store.storedEdges();
    }
}
