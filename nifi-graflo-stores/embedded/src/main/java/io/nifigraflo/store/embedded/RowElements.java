package io.nifigraflo.store.embedded;

import java.util.List;

/** The vertices and edges in one row of a query's result, also those within paths, lists and maps. */
public record RowElements(List<StoredVertex> vertices, List<StoredEdge> edges) {}
