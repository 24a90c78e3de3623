package io.nifigraflo.mirror.ledger;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The graph that mirrors are written to, as PutGraph's settings have it. */
public interface MirroredGraph {
    GraphStore store();

    Ledger ledger();

    boolean createsEndpoints();

    List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException;

    /** Upserts edges whose ends are stored, and counts those that they replace. */
    List<Refusal> writeEdges(List<Edge> edges, Removals removals) throws StoreException;

    /** For each row in turn, its edges with their ends found. */
    List<Ends> findEnds(List<MirrorRecord.Row> rows) throws StoreException;

    /**
     * The edges of one row.
     *
     * @param fault why some edge is not among them
     * @param mayPass whether that edge may still find its end
     */
    record Ends(List<Found> edges, @Nullable Fault fault, boolean mayPass) {}

    /** One stored edge that an edge of a row comes to. A look-up may give several. */
    record Found(MirrorRecord.Given given, Edge edge) {}
}
