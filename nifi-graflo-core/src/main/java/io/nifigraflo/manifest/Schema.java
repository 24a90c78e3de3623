package io.nifigraflo.manifest;

import io.nifigraflo.graph.GraphSchema;
import java.util.List;

/** The declared vertex and edge types. */
public record Schema(String name, List<VertexType> vertices, List<EdgeType> edges) {

    /** The part that a store needs. */
    public GraphSchema forStore() {
        return new GraphSchema(
                name,
                vertices.stream()
                        .map(type -> new GraphSchema.VertexType(
                                type.name(),
                                type.storageName(),
                                type.identity(),
                                type.secondaryIdentities(),
                                type.indexes()))
                        .toList(),
                edges.stream()
                        .map(type ->
                                new GraphSchema.EdgeType(type.source(), type.target(), type.relation(), type.indexes()))
                        .toList());
    }
}
