package io.nifigraflo.store;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One graph in a store, safe for concurrent use.
 *
 * <p>A write takes elements of any mix of types, each key at most once. When it returns, every element that it does
 * not refuse is durable. When it throws, any part may have been written, and the same call may be made again.
 * Contention is the store's to ride out.
 */
public interface GraphStore {

    List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException;

    /** Both ends of each edge must be stored already. */
    List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws StoreException;

    /** Those of the keys that a stored vertex of this type has. */
    Set<String> existingKeys(String type, Collection<String> keys) throws StoreException;

    /**
     * The vertices whose secondary identity has one of the given values, each once, with at least its identity and
     * those fields. Values compare by {@link io.nifigraflo.graph.Values#text}, so "7" finds the number 7 but not "007".
     *
     * @param fields one of the type's secondary identities
     * @param values for each vertex sought, the text of each field
     * @param limit the most vertices to hold in memory; where it would take more, the result is empty
     */
    Optional<List<Vertex>> find(String type, List<String> fields, Collection<List<String>> values, int limit)
            throws StoreException;

    /** Where the graph is, for provenance: a URI without secrets. */
    String location();
}
