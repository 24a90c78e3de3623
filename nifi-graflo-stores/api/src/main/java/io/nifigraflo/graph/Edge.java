package io.nifigraflo.graph;

import org.jspecify.annotations.Nullable;

/**
 * A directed edge.
 *
 * @param relation any text, declared or not; null for an edge without a name
 * @param key 32 hex digits that cover both ends and the relation, so a key never moves to other ends
 */
public record Edge(@Nullable String relation, String key, VertexId source, VertexId target, Fields properties) {}
