package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.arangodb.Layout.Ends;
import io.nifigraflo.store.arangodb.Layout.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One graph in an ArangoDB database. */
final class ArangoStore implements GraphStore {
    private final ArangoClient client;
    private final Layout layout;
    private final Provisioning provisioning;
    private final LookUps lookUps;
    /** The pairs of collections whose edge collection is ready. */
    private final Set<Ends> provided = ConcurrentHashMap.newKeySet();

    private interface Work<R> {
        R run() throws ArangoException;
    }

    private ArangoStore(ArangoClient client, GraphSchema schema) {
        this.client = client;
        this.layout = new Layout(schema);
        this.provisioning = new Provisioning(client);
        this.lookUps = new LookUps(client);
    }

    static GraphStore open(ArangoClient client, GraphSchema schema) throws StoreException {
        ArangoStore store = new ArangoStore(client, schema);
        try {
            store.provideDeclared();
        } catch (ArangoException e) {
            throw e.toStoreException();
        }
        return store;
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
        return run(() -> write(byCollection.values(), onExisting));
    }

    @Override
    public List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws StoreException {
        Map<Ends, List<Document>> byEnds = new LinkedHashMap<>();
        int position = 0;
        for (Edge edge : edges) {
            Ends ends = layout.ends(edge.source().type(), edge.target().type());
            List<Document> group = byEnds.computeIfAbsent(ends, pair -> new ArrayList<>());
            String collection =
                    group.isEmpty() ? ends.collection() : group.getFirst().collection();
            group.add(new Document.OfEdge(position++, collection, ends, edge));
        }
        return run(() -> {
            for (Ends ends : byEnds.keySet()) {
                if (!provided.contains(ends)) {
                    provide(layout.undeclared(ends));
                }
            }
            return write(byEnds.values(), onExisting);
        });
    }

    @Override
    public Set<String> existingKeys(String type, Collection<String> keys) throws StoreException {
        return run(() -> lookUps.existingKeys(layout.type(type), keys));
    }

    @Override
    public Optional<List<Vertex>> find(String type, List<String> fields, Collection<List<String>> values, int limit)
            throws StoreException {
        return run(() -> lookUps.find(layout.type(type), fields, values, limit));
    }

    @Override
    public String location() {
        return client.location();
    }

    private List<Refusal> write(Collection<List<Document>> groups, OnExisting onExisting) throws ArangoException {
        List<List<Document>> parts = groups.stream()
                .flatMap(group -> Workers.split(group, client.settings().documentsPerRequest()).stream())
                .toList();
        return client.workers().runAll(parts, part -> Upsert.run(client, part, onExisting)).stream()
                .sorted(Comparator.comparingInt(Refusal::position))
                .toList();
    }

    /**
     * If someone dropped a collection or the database, it is created anew. The call still fails, so that the caller
     * starts over: the ends of the edges in hand may be gone too.
     */
    private <R> R run(Work<R> work) throws StoreException {
        try {
            return work.run();
        } catch (ArangoException failure) {
            try {
                if (failure.isMissingSchema()) {
                    provideDeclared();
                }
            } catch (ArangoException e) {
                throw e.toStoreException();
            }
            throw failure.toStoreException();
        }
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
}
