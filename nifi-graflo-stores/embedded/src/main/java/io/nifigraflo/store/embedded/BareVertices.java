package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.Fields;
import java.util.List;

/**
 * The vertices of a type that have only their identity, as those have that only edges name.
 *
 * @param examples the identity fields of the first few that were stored
 */
public record BareVertices(long count, List<Fields> examples) {}
