package io.nifigraflo.record;

/** What the mapping emits and PutGraph takes: a vertex or an edge that describes itself. */
public sealed interface GraphRecord permits VertexRecord, EdgeRecord {}
