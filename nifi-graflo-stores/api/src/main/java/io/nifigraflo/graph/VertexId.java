package io.nifigraflo.graph;

/** Names one vertex: keys are distinct only within a type. */
public record VertexId(String type, String key) {}
