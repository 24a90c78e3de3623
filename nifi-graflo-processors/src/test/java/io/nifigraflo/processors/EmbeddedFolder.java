package io.nifigraflo.processors;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.EmbeddedGraphStore;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.assertj.core.util.Files;

/** The embedded store, in a temporary folder. */
final class EmbeddedFolder extends Database {
    private final File folder = Files.newTemporaryFolder();

    @Override
    Stage put(String manifest) {
        return put(manifest, new EmbeddedGraphStore(), Map.of("Directory", folder.getPath(), "Sync To Disk", "false"));
    }

    @Override
    void read(List<String> lines) throws IOException, StoreException {
        try (EmbeddedGraph graph = EmbeddedGraph.openReadOnly(folder.toPath())) {
            for (String type : graph.vertexCounts().keySet()) {
                graph.forEachVertex(type, properties -> lines.add(vertex(type, properties.toMap())));
            }
            graph.forEachEdge(edge -> lines.add(edge(
                    end(edge.source(), edge.sourceId()),
                    edge.relation(),
                    end(edge.target(), edge.targetId()),
                    edge.properties().toMap())));
        }
    }

    private static String end(String type, Fields identity) {
        return type + "/" + VertexKeys.ofAll(List.copyOf(identity.toMap().values()));
    }

    @Override
    public void close() {
        super.close();
        Files.delete(folder);
    }
}
