package io.nifigraflo.store;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One graph in a store, safe for concurrent use.
 *
 * <p>A write takes elements of any mix of types, each key at most once. When it returns, every element that it does
 * not refuse is durable. When it throws, any part may have been written, and the same call may be made again.
 * Contention is the store's to ride out.
 *
 * <p>The same holds for clearing and removing, which skip what is not stored and never create an element. What they
 * return leaves out what an earlier attempt had removed. A key that was removed may be written again.
 */
public interface GraphStore {

    List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException;

    /** Both ends of each edge must be stored already. */
    List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws StoreException;

    boolean hasVertices(String type) throws StoreException;

    /** Those of the keys that a stored vertex of this type has. */
    Set<String> existingKeys(String type, Collection<String> keys) throws StoreException;

    /** The keys of those edges that are stored. */
    Set<String> existingEdgeKeys(List<Edge> edges) throws StoreException;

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

    /** Takes these properties, none of which is part of an identity, from those of the vertices that are stored. */
    void clearVertexProperties(Map<VertexId, Set<String>> names) throws StoreException;

    /** Takes these properties from those of the edges that are stored. */
    void clearEdgeProperties(Map<Edge, Set<String>> names) throws StoreException;

    /** Removes the edges with these keys, and returns those that were stored. */
    List<Edge> removeEdges(List<Edge> edges) throws StoreException;

    /**
     * Removes all edges of these vertices, also those to types that this schema does not declare, and then the
     * vertices. Memory does not grow with the number of edges.
     */
    Removed removeVertices(List<VertexId> vertices) throws StoreException;

    /** Removes those of the vertices that have no edge and no property but their identity, and returns them. */
    List<VertexId> removeBareVertices(List<VertexId> vertices) throws StoreException;

    /**
     * The stored edges of one relation from these vertices to any of a type, perhaps without their properties. All are
     * held in memory, so this is for edge types that allow each source one target.
     */
    List<Edge> edgesFrom(List<VertexId> sources, @Nullable String relation, String targetType) throws StoreException;

    /** Where the graph is, for provenance: a URI without secrets. */
    String location();
}
