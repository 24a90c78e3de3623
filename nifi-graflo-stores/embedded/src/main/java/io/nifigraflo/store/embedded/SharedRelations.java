package io.nifigraflo.store.embedded;

import java.util.Map;

/**
 * The relations whose edges share the edge type {@code _other}.
 *
 * @param edgeCounts the number of edges of the first few relations that were stored there, in that order
 * @param furtherEdges the number of edges of all the others
 */
public record SharedRelations(Map<String, Long> edgeCounts, long furtherEdges) {}
