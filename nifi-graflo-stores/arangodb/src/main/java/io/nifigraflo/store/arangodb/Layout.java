package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.VertexType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a schema's elements are stored: the collections, their indexes, and the named graph. */
final class Layout {
    private static final int MAX_GRAPH_NAME = 254;
    private static final int MAX_COLLECTION_NAME = 256;
    /** ArangoDB reads these as paths, or refuses them, in an index. */
    private static final Pattern NOT_INDEXABLE = Pattern.compile("[.\\[]|^:|:$");

    private final GraphSchema schema;
    private final Map<String, VertexType> types = new LinkedHashMap<>();

    /** The collections at the ends of an edge. */
    record Ends(String from, String to) {
        /** Not always distinct: (a_b, c) and (a, b_c) share a collection. */
        String collection() {
            return from + "_" + to + "_edges";
        }
    }

    /** @param vertexType null for an edge collection */
    record CollectionPlan(String name, @Nullable VertexType vertexType, List<Index> indexes) {}

    /** Collections, and what they add to the named graph. */
    record Plan(String graph, List<CollectionPlan> collections, Set<Ends> ends) {}

    Layout(GraphSchema schema) {
        this.schema = schema;
        schema.vertexTypes().forEach(type -> types.put(type.name(), type));
    }

    VertexType type(String name) {
        VertexType type = types.get(name);
        if (type == null) {
            throw new IllegalArgumentException("the schema has no vertex type \"" + name + "\"");
        }
        return type;
    }

    Ends ends(String sourceType, String targetType) {
        return new Ends(type(sourceType).storageName(), type(targetType).storageName());
    }

    /** Everything that the schema declares. */
    Plan declared() throws ArangoException {
        List<CollectionPlan> collections = new ArrayList<>();
        types.values().forEach(type -> collections.add(new CollectionPlan(type.storageName(), type, indexes(type))));
        Set<Ends> allEnds = new LinkedHashSet<>();
        Map<String, Set<Index>> edgeIndexes = new LinkedHashMap<>();
        for (EdgeType type : schema.edgeTypes()) {
            Ends ends = ends(type.source(), type.target());
            allEnds.add(ends);
            edgeIndexes
                    .computeIfAbsent(checkedName(ends), name -> new LinkedHashSet<>())
                    .addAll(type.indexes().stream()
                            .map(index -> edgeIndex(type, index))
                            .toList());
        }
        edgeIndexes.forEach((name, indexes) -> collections.add(new CollectionPlan(name, null, List.copyOf(indexes))));
        return new Plan(graphName(), collections, allEnds);
    }

    /** What an edge needs whose pair of types is not declared. */
    Plan undeclared(Ends ends) throws ArangoException {
        return new Plan(graphName(), List.of(new CollectionPlan(checkedName(ends), null, List.of())), Set.of(ends));
    }

    private String graphName() {
        String name = schema.name().replaceAll("[^A-Za-z0-9_-]+", "_");
        return name.matches("_*") ? "graph" : name.substring(0, Math.min(name.length(), MAX_GRAPH_NAME));
    }

    private String checkedName(Ends ends) throws ArangoException {
        String name = ends.collection();
        boolean taken =
                types.values().stream().anyMatch(type -> type.storageName().equals(name));
        if (taken || name.length() > MAX_COLLECTION_NAME) {
            throw ArangoException.unsuitable(
                    "The name of the edge collection \"%s\" %s. Choose other names with vertex_storage_names"
                            .formatted(
                                    name, taken ? "is also that of a vertex collection" : "is too long for ArangoDB"));
        }
        return name;
    }

    /** The indexes on identities are not unique, since the key is, and not sparse, so that any look-up can use them. */
    private static List<Index> indexes(VertexType type) {
        Stream<Index> automatic = Stream.concat(Stream.of(type.identity()), type.secondaryIdentities().stream())
                .map(fields -> Attributes.ofVertexFields(fields).stream()
                        .filter(field -> !field.equals(Attributes.KEY)
                                && !NOT_INDEXABLE.matcher(field).find())
                        .toList())
                .filter(fields -> !fields.isEmpty())
                .map(fields -> new Index(fields, Index.Kind.PERSISTENT, false, false, true));
        Stream<Index> asked =
                type.indexes().stream().map(index -> stored(index, Attributes.ofVertexFields(index.fields())));
        return Stream.concat(automatic, asked).distinct().toList();
    }

    /** The relations of a pair share a collection, so a value may be unique only within its relation. */
    private static Index edgeIndex(EdgeType type, Index index) {
        Set<String> fields = new LinkedHashSet<>(Attributes.ofEdgeFields(index.fields()));
        if (index.unique() && index.kind() == Index.Kind.PERSISTENT && type.relation() != null) {
            fields.add(Attributes.RELATION);
        }
        return stored(index, List.copyOf(fields));
    }

    /** A unique index is always sparse, or two documents without its fields would clash. */
    private static Index stored(Index index, List<String> attributes) {
        boolean fulltext = index.kind() == Index.Kind.FULLTEXT;
        boolean sparse = fulltext || index.unique() || index.sparse();
        return new Index(attributes, index.kind(), index.unique() && !fulltext, sparse, index.deduplicate());
    }
}
