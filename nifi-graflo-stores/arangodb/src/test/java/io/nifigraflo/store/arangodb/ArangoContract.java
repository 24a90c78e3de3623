package io.nifigraflo.store.arangodb;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.contract.GraphStoreContract;
import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.contract.mirror.MirrorContract;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.store.GraphStoreService;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The store contract, with the graph read back over HTTP, so that it serves the stand-in and a real server alike. */
abstract class ArangoContract extends GraphStoreContract implements MirrorContract {
    private static final Pattern ESCAPED_VERTEX_ATTRIBUTE = Pattern.compile("(_key|_id|_rev|_from|_to)(_*)");
    private static final Pattern ESCAPED_EDGE_ATTRIBUTE = Pattern.compile("(_key|_id|_rev|_from|_to|relation)(_*)");

    private ServiceRunner runner;
    private GraphStoreService service;
    private ArangoClient reader;

    /** A service aimed at a database that does not exist yet. */
    abstract ServiceRunner configure();

    abstract void cleanUp(ArangoClient client) throws Exception;

    @BeforeEach
    void enable() {
        runner = configure();
        service = runner.enabled();
        reader = runner.newClient();
    }

    @AfterEach
    void disable() throws Exception {
        runner.close();
        try (ArangoClient client = reader) {
            cleanUp(client);
        }
    }

    @Override
    public GraphStoreService service() {
        return service;
    }

    @Override
    public List<Vertex> storedVertices(String type) throws ArangoException {
        return documents(new CollectionLayout(SampleGraph.SCHEMA).type(type).storageName()).stream()
                .map(document -> new Vertex(
                        type, document.path("_key").asText(), properties(document, ESCAPED_VERTEX_ATTRIBUTE)))
                .toList();
    }

    @Override
    public List<Edge> storedEdges() throws ArangoException {
        List<Edge> edges = new ArrayList<>();
        for (VertexType source : SampleGraph.SCHEMA.vertexTypes()) {
            for (VertexType target : SampleGraph.SCHEMA.vertexTypes()) {
                for (JsonNode document : documents(source.storageName() + "_" + target.storageName() + "_edges")) {
                    edges.add(new Edge(
                            document.path("relation").textValue(),
                            document.path("_key").asText(),
                            end(source, document.path("_from").asText()),
                            end(target, document.path("_to").asText()),
                            properties(document, ESCAPED_EDGE_ATTRIBUTE)));
                }
            }
        }
        return edges;
    }

    private List<JsonNode> documents(String collection) throws ArangoException {
        try {
            return Queries.run(reader, collection, "FOR d IN @@collection RETURN d", Json.object());
        } catch (ArangoException e) {
            if (e.number() == ErrorNumbers.COLLECTION_NOT_FOUND) {
                return List.of();
            }
            throw e;
        }
    }

    private static VertexId end(VertexType type, String id) {
        assertThat(id).startsWith(type.storageName() + "/");
        return new VertexId(type.name(), id.substring(type.storageName().length() + 1));
    }

    private static Fields properties(JsonNode document, Pattern escaped) {
        Map<String, Object> properties = new LinkedHashMap<>();
        document.forEachEntry((attribute, value) -> {
            if (!escaped.matcher(attribute).matches()) {
                properties.put(attribute, Json.value(value));
            } else if (attribute.endsWith("_")) {
                properties.put(attribute.substring(0, attribute.length() - 1), Json.value(value));
            }
        });
        return Fields.of(properties);
    }
}
