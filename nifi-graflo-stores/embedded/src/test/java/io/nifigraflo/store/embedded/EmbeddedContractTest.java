package io.nifigraflo.store.embedded;

import io.nifigraflo.contract.GraphStoreContract;
import io.nifigraflo.contract.mirror.MirrorContract;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStoreService;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedContractTest extends GraphStoreContract implements MirrorContract {
    @TempDir
    Path folder;

    private EnabledStore store;

    @BeforeEach
    void enable() throws Exception {
        store = EnabledStore.in(folder);
    }

    @AfterEach
    void disable() {
        store.close();
    }

    @Override
    public GraphStoreService service() {
        if (!store.runner().isControllerServiceEnabled(store.service())) {
            store.runner().enableControllerService(store.service());
        }
        return store.service();
    }

    @Override
    public List<Vertex> storedVertices(String type) throws Exception {
        store.close();
        return ReadBack.vertices(folder, type);
    }

    @Override
    public List<Edge> storedEdges() throws Exception {
        store.close();
        return ReadBack.edges(folder);
    }
}
