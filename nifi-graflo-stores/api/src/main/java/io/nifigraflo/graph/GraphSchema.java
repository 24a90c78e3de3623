package io.nifigraflo.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a store must know of a graph. Edges may also join any two vertex types in ways that it does not list. */
public record GraphSchema(String name, List<VertexType> vertexTypes, List<EdgeType> edgeTypes) {

    /** @param storageName a legal ArangoDB collection name, distinct among the types */
    public record VertexType(
            String name,
            String storageName,
            List<String> identity,
            List<List<String>> secondaryIdentities,
            List<Index> indexes) {

        /** Whether the identity is the key itself, and so is not among the properties. */
        public boolean isIdentifiedByKey() {
            return identity.equals(List.of(VertexKeys.KEY_FIELD));
        }
    }

    public record EdgeType(
            String source, String target, @Nullable String relation, List<Index> indexes) {}

    /** An index that the user asked for. An element that lacks one of the fields never violates {@code unique}. */
    public record Index(List<String> fields, Kind kind, boolean unique, boolean sparse, boolean deduplicate) {
        public enum Kind {
            PERSISTENT,
            FULLTEXT
        }
    }
}
