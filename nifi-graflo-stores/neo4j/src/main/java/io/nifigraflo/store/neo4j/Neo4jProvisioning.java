package io.nifigraflo.store.neo4j;

import io.nifigraflo.store.StoreException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Creates the constraints and indexes that are missing, and drops none. Thread-safe. */
final class Neo4jProvisioning {
    /** Each relationship type costs an index, and Neo4j never forgets a type's name. */
    static final int MAX_RELATIONSHIP_TYPES = 1000;

    private static final int ATTEMPTS = 3;

    private final Connection connection;
    private final Layout layout;
    private final int maxRelationshipTypes;
    private final Neo4jInspection inspection;
    private final Set<IndexPlan> existing = new HashSet<>();
    private long outagesSeen = -1;

    Neo4jProvisioning(Connection connection, Layout layout, int maxRelationshipTypes) {
        this.maxRelationshipTypes = maxRelationshipTypes;
        this.connection = connection;
        this.layout = layout;
        this.inspection = new Neo4jInspection(connection);
    }

    /** Looks again after an outage, since the server may have come back with an empty database. */
    synchronized void prepare() throws StoreException {
        long outages = connection.outages();
        if (outages != outagesSeen) {
            inspection.refuseForeignElements(layout);
            refresh();
            create(layout.indexes());
            outagesSeen = outages;
        }
    }

    /** @return false if the edges would need one relationship type too many */
    synchronized boolean prepare(RelationshipKind kind) throws StoreException {
        prepare();
        if (!existing.contains(IndexPlan.ofKeys(false, kind.type())) && relationshipTypes() >= maxRelationshipTypes) {
            return false;
        }
        create(layout.indexes(kind));
        return true;
    }

    private long relationshipTypes() {
        return existing.stream()
                .filter(index -> index.equals(IndexPlan.ofKeys(false, index.token())))
                .count();
    }

    /** As of the last {@link #refresh}. */
    synchronized boolean has(IndexPlan index) {
        return existing.contains(index);
    }

    synchronized void refresh() throws StoreException {
        Set<IndexPlan> found = inspection.indexes();
        existing.clear();
        existing.addAll(found);
    }

    private void create(List<IndexPlan> plans) throws StoreException {
        for (IndexPlan plan : plans) {
            for (int attempt = 1; !plan.isServedBy(existing); attempt++) {
                Statement creation = plan.creation();
                try {
                    connection.attemptAlone(creation);
                    existing.add(plan);
                } catch (Failure e) {
                    // Another process may have been making the same one, which fails in several ways.
                    if (attempt == ATTEMPTS || e.kind() == StoreException.Kind.ACCESS_DENIED) {
                        throw connection.giveUp(creation, e);
                    }
                    refresh();
                }
            }
        }
    }
}
