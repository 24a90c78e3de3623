package io.nifigraflo.record;

import io.nifigraflo.graph.Vertex;

/**
 * A vertex on its way to a store.
 *
 * @param reference whether the record only pointed at it, as an edge's end, and did not describe it
 */
public record VertexRecord(Vertex vertex, boolean reference) implements GraphRecord {}
