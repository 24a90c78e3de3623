package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;

/** A vertex or edge on its way into a collection. */
sealed interface Document {
    /** Its place in the list that the caller gave. */
    int position();

    String collection();

    record OfVertex(int position, String collection, Vertex vertex) implements Document {}

    record OfEdge(int position, String collection, Layout.Ends ends, Edge edge) implements Document {}
}
