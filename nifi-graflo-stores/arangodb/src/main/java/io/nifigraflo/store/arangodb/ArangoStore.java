package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.store.Clearing;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.Removed;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.arangodb.CollectionLayout.Ends;
import io.nifigraflo.store.arangodb.CollectionLayout.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** One graph in an ArangoDB database. */
final class ArangoStore extends ArangoReader implements GraphStore {
    private final ArangoClient client;
    private final CollectionLayout layout;
    private final ArangoProvisioning provisioning;
    private final ArangoRemovals removals;
    private final LayoutMemory memory;
    /** The pairs of collections whose edge collection is ready. */
    private final Set<Ends> provided = ConcurrentHashMap.newKeySet();

    private ArangoStore(ArangoClient client, CollectionLayout layout) {
        super(client, layout);
        this.client = client;
        this.layout = layout;
        this.provisioning = new ArangoProvisioning(client);
        this.removals = new ArangoRemovals(client, layout);
        this.memory = new LayoutMemory(client, layout);
    }

    static GraphStore open(ArangoClient client, GraphSchema schema) throws StoreException {
        ArangoStore store = new ArangoStore(client, new CollectionLayout(schema));
        store.memory.check();
        return Work.reported(() -> {
            store.provideDeclared();
            return store;
        });
    }

    @Override
    public List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException {
        Map<String, List<Document>> byCollection = new LinkedHashMap<>();
        int position = 0;
        for (Vertex vertex : vertices) {
            String collection = layout.type(vertex.type()).storageName();
            byCollection
                    .computeIfAbsent(collection, name -> new ArrayList<>())
                    .add(new Document.OfVertex(position++, collection, vertex));
        }
        return run(() -> ArangoWrites.upsert(client, byCollection.values(), onExisting));
    }

    @Override
    public List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws StoreException {
        memory.admit(edges);
        Map<Ends, List<Document>> byEnds = new LinkedHashMap<>();
        int position = 0;
        Edge last = null;
        Ends ends = null;
        for (Edge edge : edges) {
            ends = ends != null && edge.isOfKind(last) ? ends : layout.ends(edge);
            last = edge;
            byEnds.computeIfAbsent(ends, pair -> new ArrayList<>())
                    .add(new Document.OfEdge(position++, ends.collection(), ends, edge));
        }
        return run(() -> {
            for (Ends pair : byEnds.keySet()) {
                if (!provided.contains(pair)) {
                    provide(layout.undeclared(pair));
                }
            }
            return ArangoWrites.upsert(client, byEnds.values(), onExisting);
        });
    }

    @Override
    public List<Refusal> clearVertexProperties(List<Clearing<VertexId>> clearings) throws StoreException {
        return run(() -> removals.clearVertexProperties(clearings));
    }

    @Override
    public List<Refusal> clearEdgeProperties(List<Clearing<Edge>> clearings) throws StoreException {
        Set<String> stored =
                storedKeys(clearings.stream().map(Clearing::element).toList());
        return run(() -> removals.clearEdgeProperties(clearings, stored));
    }

    @Override
    public List<VertexId> removeIsolatedVertices(List<VertexId> vertices) throws StoreException {
        return run(() -> removals.removeIsolatedVertices(vertices));
    }

    @Override
    public List<Edge> removeEdges(List<Edge> edges) throws StoreException {
        List<Edge> stored = stored(edges);
        run(() -> removals.removeEdges(stored));
        return stored;
    }

    private Set<String> storedKeys(List<Edge> edges) throws StoreException {
        return readEdges(edges).stream().map(Edge::key).collect(Collectors.toSet());
    }

    /** Asked first, since a collection may not exist, and a removal that is sent again finds nothing. */
    private List<Edge> stored(List<Edge> edges) throws StoreException {
        Set<String> keys = storedKeys(edges);
        return edges.stream()
                .filter(edge -> keys.contains(edge.key()))
                .distinct()
                .toList();
    }

    @Override
    public Removed removeVertices(List<VertexId> vertices) throws StoreException {
        return run(() -> removals.removeVertices(vertices));
    }

    /** This store has created its collections, so one that is missing was dropped, and must not pass for empty. */
    @Override
    <R> R ask(Work<R> question, R empty) throws StoreException {
        return run(question);
    }

    /** * If someone dropped a collection or the database, it is created anew. The call still fails, so that the caller
     * starts over: the ends of the edges in hand may be gone too.
     */
    private <R> R run(Work<R> work) throws StoreException {
        return Work.reported(() -> {
            try {
                return work.run();
            } catch (ArangoException failure) {
                if (failure.isMissingSchema()) {
                    provideDeclared();
                }
                throw failure;
            }
        });
    }

    private synchronized void provideDeclared() throws ArangoException {
        Plan plan = layout.declared();
        provide(plan);
        provided.retainAll(plan.ends());
    }

    private synchronized void provide(Plan plan) throws ArangoException {
        provisioning.ensure(plan);
        provided.addAll(plan.ends());
    }

    @Override
    public boolean usesStorageNames() {
        return true;
    }

    @Override
    public Set<String> releaseVertices(String formerType, List<String> keys, String place) throws StoreException {
        return run(() -> {
            removals.handOverEdges(
                    keys.stream().map(key -> new VertexId(formerType, key)).toList(), place);
            return Set.of();
        });
    }
}
