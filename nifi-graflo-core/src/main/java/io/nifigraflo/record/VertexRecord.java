package io.nifigraflo.record;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A vertex on its way to a store.
 *
 * @param reference whether the record only pointed at it, as an edge's end, and did not describe it
 * @param lookup how the stored vertex is found that is to take the properties; the vertex's key is then empty
 */
public record VertexRecord(
        Vertex vertex, boolean reference, @Nullable BlankIds blankIds, End.@Nullable Lookup lookup)
        implements GraphRecord {
    public VertexRecord(Vertex vertex, boolean reference) {
        this(vertex, reference, null, null);
    }

    public static VertexRecord toBeFound(End.Lookup lookup, Fields properties) {
        return new VertexRecord(new Vertex(lookup.types().getFirst(), "", properties), false, null, lookup);
    }

    @Override
    public Fields properties() {
        return vertex.properties();
    }

    public VertexRecord with(@Nullable BlankIds ids) {
        return ids == null ? this : new VertexRecord(vertex, reference, ids, lookup);
    }
}
