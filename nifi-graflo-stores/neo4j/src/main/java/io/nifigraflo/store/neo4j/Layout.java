package io.nifigraflo.store.neo4j;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.Property;
import io.nifigraflo.graph.GraphSchema.VertexType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a schema asks of Neo4j: its indexes, and which properties are dates. Contacts no server. */
final class Layout {
    private final GraphSchema schema;
    private final Map<String, VertexType> types = new HashMap<>();

    Layout(GraphSchema schema) {
        this.schema = schema;
        schema.vertexTypes().forEach(type -> types.put(type.name(), type));
    }

    List<VertexType> vertexTypes() {
        return schema.vertexTypes();
    }

    /** Whether its stored keys need not follow from its identity. */
    boolean isRekeyed(String type) {
        return schema.rekeyed().contains(type);
    }

    boolean hasType(String name) {
        return types.containsKey(name);
    }

    VertexType type(String name) {
        return Objects.requireNonNull(types.get(name), name);
    }

    /** The edge types that name their relation. Other relations are known only when their edges come. */
    List<RelationshipKind> declaredKinds() {
        return schema.edgeTypes().stream()
                .filter(type -> type.relation() != null)
                .map(Layout::kind)
                .toList();
    }

    /** The properties that hold these fields of a type. */
    static List<String> properties(VertexType type, List<String> fields) {
        return fields.stream()
                .map(field ->
                        type.isIdentifiedByKey() && field.equals(Neo4jNames.KEY) ? field : Neo4jNames.property(field))
                .toList();
    }

    Set<String> dates(String vertexType) {
        return dates(type(vertexType).properties().stream());
    }

    Set<String> dates(RelationshipKind kind) {
        return dates(schema.edgeTypes().stream().filter(kind::isOf).flatMap(type -> type.properties().stream()));
    }

    private static Set<String> dates(Stream<Property> declared) {
        return declared.filter(property -> property.type() == Property.Type.DATETIME)
                .map(Property::name)
                .collect(Collectors.toSet());
    }

    /** All that is needed before the first write, constraints first. */
    List<IndexPlan> indexes() {
        return constraintsFirst(Stream.of(
                        Stream.of(Neo4jLedger.CONSTRAINT),
                        schema.vertexTypes().stream().flatMap(Layout::indexes),
                        declaredKinds().stream().flatMap(kind -> indexes(kind).stream()))
                .flatMap(Function.identity()));
    }

    List<IndexPlan> indexes(RelationshipKind kind) {
        Stream<IndexPlan> declared = schema.edgeTypes().stream()
                .filter(kind::isOf)
                .flatMap(type -> type.indexes().stream())
                .map(index -> new IndexPlan(
                        false,
                        kind.type(),
                        index.fields().stream().map(Neo4jNames::property).toList(),
                        sort(index)));
        return constraintsFirst(Stream.concat(Stream.of(IndexPlan.ofKeys(false, kind.type())), declared));
    }

    /** Beside the key. */
    boolean hasUniqueValues(RelationshipKind kind) {
        return indexes(kind).stream()
                        .filter(index -> index.sort() == IndexPlan.Sort.UNIQUE)
                        .count()
                > 1;
    }

    private static Stream<IndexPlan> indexes(VertexType type) {
        List<IndexPlan> plans = new ArrayList<>(List.of(IndexPlan.ofKeys(true, type.name())));
        Stream.concat(Stream.of(type.identity()), type.secondaryIdentities().stream())
                .forEach(fields ->
                        plans.add(new IndexPlan(true, type.name(), properties(type, fields), IndexPlan.Sort.RANGE)));
        for (Index index : type.indexes()) {
            // The key keeps an identity unique, and a constraint could not be added later beside its plain index.
            boolean implied =
                    sort(index) == IndexPlan.Sort.UNIQUE && index.fields().containsAll(type.identity());
            plans.add(new IndexPlan(
                    true, type.name(), properties(type, index.fields()), implied ? IndexPlan.Sort.RANGE : sort(index)));
        }
        return plans.stream();
    }

    private static List<IndexPlan> constraintsFirst(Stream<IndexPlan> plans) {
        return plans.distinct()
                .sorted(Comparator.comparing(plan -> plan.sort() != IndexPlan.Sort.UNIQUE))
                .toList();
    }

    private static IndexPlan.Sort sort(Index index) {
        if (index.kind() == Index.Kind.FULLTEXT) {
            return IndexPlan.Sort.FULLTEXT;
        }
        return index.unique() ? IndexPlan.Sort.UNIQUE : IndexPlan.Sort.RANGE;
    }

    /** Why Neo4j could never take the schema. */
    List<String> problems() {
        List<String> problems = new ArrayList<>();
        for (VertexType type : schema.vertexTypes()) {
            if (!Neo4jNames.isLegal(type.name()) || type.name().equals(Neo4jNames.LEDGER)) {
                problems.add(
                        "the type \"%s\" cannot be a Neo4j label, which has 1 to %d characters, no NUL, and is not %s; rename the type"
                                .formatted(type.name(), Neo4jNames.MAX_LENGTH, Neo4jNames.LEDGER));
            }
        }
        for (EdgeType type : schema.edgeTypes()) {
            type.indexes().stream()
                    .filter(index -> sort(index) == IndexPlan.Sort.UNIQUE && !canBeUnique(type, index))
                    .forEach(index -> problems.add(
                            ("the unique index on %s of the edges from \"%s\" to \"%s\" cannot be kept by Neo4j,"
                                            + " where a constraint covers exactly one relationship type; give these edges a relation of their own, or set unique: false")
                                    .formatted(index.fields(), type.source(), type.target())));
        }
        return problems;
    }

    /** Whether the edges have a relationship type, and no other edges of it declare the index's fields. */
    private boolean canBeUnique(EdgeType type, Index index) {
        String relation = type.relation();
        return relation != null
                && !Neo4jNames.relationshipType(relation).equals(Neo4jNames.OTHER)
                && schema.edgeTypes().stream()
                        .filter(other -> relation.equals(other.relation())
                                && !kind(other).equals(kind(type)))
                        .noneMatch(other -> other.properties().stream()
                                .map(Property::name)
                                .toList()
                                .containsAll(index.fields()));
    }

    private static RelationshipKind kind(EdgeType type) {
        return new RelationshipKind(type.source(), type.relation(), type.target());
    }
}
