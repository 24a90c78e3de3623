package io.nifigraflo.graph;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a store must know of a graph. Edges may also join any two vertex types in ways that it does not list.
 *
 * @param relationNames null unless the user wishes each declared relation's edges to be kept together. It then has, for
 *     each of them, the name of that place. A store that always or never keeps them so ignores it
 */
public record GraphSchema(
        String name,
        List<VertexType> vertexTypes,
        List<EdgeType> edgeTypes,
        @Nullable Map<String, String> relationNames) {

    public GraphSchema(String name, List<VertexType> vertexTypes, List<EdgeType> edgeTypes) {
        this(name, vertexTypes, edgeTypes, null);
    }

    /**
     * @param storageName the name that the user wishes for the place that holds these vertices, by default the type's
     *     own. It is any text, distinct among the types. A store may refuse it, or name such places itself
     * @param properties the declared ones. A vertex may have others
     */
    public record VertexType(
            String name,
            String storageName,
            List<String> identity,
            List<List<String>> secondaryIdentities,
            List<Index> indexes,
            List<Property> properties) {

        /** Whether the identity is the key itself, and so is not among the properties. */
        public boolean isIdentifiedByKey() {
            return identity.equals(List.of(VertexKeys.KEY_FIELD));
        }
    }

    /** @param relation null admits any relation between the two types */
    public record EdgeType(
            String source, String target, @Nullable String relation, List<Index> indexes, List<Property> properties) {}

    /** @param type that of the value or of a list's items; null if values stay as they came */
    public record Property(String name, @Nullable Type type, boolean list) {
        /** Whatever the type, a value reaches a store as {@link Values} describes. */
        public enum Type {
            INTEGER,
            NUMBER,
            BOOLEAN,
            TEXT,
            /** ISO 8601 text: a date, or a date and time. */
            DATETIME
        }
    }

    /**
     * An index that the user asked for. Every store enforces {@code unique}, which an element that lacks one of the
     * fields never violates. The rest are wishes, for a store that has such indexes.
     *
     * @param sparse whether to leave out the elements that lack a field
     * @param deduplicate whether an item that one list repeats counts once
     */
    public record Index(List<String> fields, Kind kind, boolean unique, boolean sparse, boolean deduplicate) {
        public enum Kind {
            PERSISTENT,
            FULLTEXT
        }
    }
}
