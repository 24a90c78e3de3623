package io.nifigraflo.store.embedded;

import com.arcadedb.database.DatabaseInternal;
import com.arcadedb.database.Identifiable;
import com.arcadedb.database.LocalDatabase;
import com.arcadedb.database.RID;
import com.arcadedb.graph.EdgeLinkedList;
import com.arcadedb.graph.MutableEdgeSegment;
import com.arcadedb.graph.MutableVertex;
import com.arcadedb.graph.Vertex.DIRECTION;
import com.arcadedb.graph.VertexInternal;
import com.arcadedb.utility.Pair;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One vertex's lists of outgoing and incoming edges, within the open transaction. */
final class EdgeLists {
    private final DatabaseInternal database;
    private VertexInternal vertex;

    record Entry(RID edge, RID otherEnd) {}

    EdgeLists(DatabaseInternal database, VertexInternal vertex) {
        this.database = database;
        this.vertex = vertex;
    }

    /** Those of the entries that the list does not have, each once. */
    List<Entry> lacking(DIRECTION direction, List<Entry> entries) {
        Set<Entry> lacking = new LinkedHashSet<>(entries);
        EdgeLinkedList list = database.getGraphEngine().getEdgeHeadChunk(vertex, direction);
        if (list != null && !lacking.isEmpty()) {
            list.entryIterator()
                    .forEachRemaining(entry -> lacking.remove(new Entry(entry.getFirst(), entry.getSecond())));
        }
        return List.copyOf(lacking);
    }

    void add(DIRECTION direction, List<Entry> entries) {
        boolean hasList =
                (direction == DIRECTION.OUT ? vertex.getOutEdgesHeadChunk() : vertex.getInEdgesHeadChunk()) != null;
        int added = hasList || entries.isEmpty() ? 0 : start(direction, entries);
        if (added < entries.size()) {
            List<Pair<Identifiable, Identifiable>> rest = new ArrayList<>();
            entries.subList(added, entries.size())
                    .forEach(entry -> rest.add(new Pair<>(entry.edge(), entry.otherEnd())));
            database.getGraphEngine().getOrCreateEdgeList(vertex, direction).addAll(rest);
        }
    }

    /** Stores a list's first segment already filled, where ArcadeDB would store it empty and then again. Returns how many fit. */
    private int start(DIRECTION direction, List<Entry> entries) {
        MutableEdgeSegment segment = new MutableEdgeSegment(database, LocalDatabase.getNewEdgeListSize(0));
        int added = 0;
        while (added < entries.size()
                && segment.add(entries.get(added).edge(), entries.get(added).otherEnd())) {
            added++;
        }
        database.createRecord(
                segment,
                database.getGraphEngine()
                        .getEdgesBucketName(vertex.getIdentity().getBucketId(), direction));
        MutableVertex changed = vertex.modify();
        if (direction == DIRECTION.OUT) {
            changed.setOutEdgesHeadChunk(segment.getIdentity());
        } else {
            changed.setInEdgesHeadChunk(segment.getIdentity());
        }
        database.updateRecordWithoutEvents(changed);
        vertex = changed;
        return added;
    }
}
