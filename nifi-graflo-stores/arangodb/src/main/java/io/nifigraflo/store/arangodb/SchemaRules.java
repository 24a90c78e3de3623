package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.store.arangodb.CollectionLayout.Ends;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What ArangoDB cannot take of a schema, as far as that is known without a server. */
final class SchemaRules {
    private static final int MAX_NAME_LENGTH = 256;
    private static final Pattern COLLECTION_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,255}");
    private static final String RENAME = " in schema.db_profile.vertex_storage_names";

    private SchemaRules() {}

    static List<String> problems(GraphSchema schema) {
        CollectionLayout layout = new CollectionLayout(schema);
        Set<String> names =
                schema.vertexTypes().stream().map(VertexType::storageName).collect(Collectors.toSet());
        List<String> problems = new ArrayList<>();
        for (VertexType type : schema.vertexTypes()) {
            fault(type.storageName(), names)
                    .map(fault -> "the collection name \"%s\" %s; give the type \"%s\" another%s"
                            .formatted(type.storageName(), fault, type.name(), RENAME))
                    .ifPresent(problems::add);
            pathsIn(type.indexes(), type.storageName()).forEach(problems::add);
        }
        for (EdgeType type : schema.edgeTypes()) {
            Ends ends = layout.ends(type.source(), type.relation(), type.target());
            String relation = type.relation();
            if (relation != null && layout.collectionOf(relation) != null) {
                (names.contains(ends.collection())
                                ? Optional.of("is also that of a vertex collection")
                                : fault(ends.collection(), names))
                        .map(fault ->
                                "the collection name \"%s\" %s; give the relation \"%s\" a relation_name in schema.db_profile.edge_specs"
                                        .formatted(ends.collection(), fault, relation))
                        .ifPresent(problems::add);
            }
            problem(ends).ifPresent(problems::add);
            pathsIn(type.indexes(), ends.collection()).forEach(problems::add);
        }
        return problems.stream().distinct().toList();
    }

    static Optional<String> problem(Ends ends) {
        return Optional.of(ends.collection())
                .filter(name -> name.length() > MAX_NAME_LENGTH)
                .map(name ->
                        "the edge collection's name \"%s\" is too long for ArangoDB (over %d characters); give its types shorter names%s"
                                .formatted(name, MAX_NAME_LENGTH, RENAME));
    }

    private static Optional<String> fault(String name, Set<String> vertexCollections) {
        if (!COLLECTION_NAME.matcher(name).matches()) {
            return Optional.of("is not one that ArangoDB allows (a letter, then up to 255 of A-Z a-z 0-9 _ -)");
        }
        if (name.equals(CollectionLayout.LEDGER.name())) {
            return Optional.of("is kept for the ledger");
        }
        return isEdgeCollection(name, vertexCollections)
                ? Optional.of("is also that of an edge collection (<source>_<target>_edges)")
                : Optional.empty();
    }

    /** Any two types may come to be joined, declared or not. */
    private static boolean isEdgeCollection(String name, Set<String> vertexCollections) {
        if (!name.endsWith(Ends.SUFFIX)) {
            return false;
        }
        String pair = name.substring(0, name.length() - Ends.SUFFIX.length());
        return IntStream.range(0, pair.length())
                .anyMatch(i -> pair.charAt(i) == '_'
                        && vertexCollections.contains(pair.substring(0, i))
                        && vertexCollections.contains(pair.substring(i + 1)));
    }

    private static Stream<String> pathsIn(List<Index> indexes, String collection) {
        return indexes.stream()
                .flatMap(index -> index.fields().stream())
                .filter(field -> field.contains("."))
                .map(field ->
                        ("the index on \"%s\" of \"%s\" would stay empty, since ArangoDB reads a name with a dot as a path;"
                                        + " give the property a name without a dot, or take the index out of schema.db_profile")
                                .formatted(field, collection));
    }
}
