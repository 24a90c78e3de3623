package io.nifigraflo.contract;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Sha256;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexKeys;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The schema that store tests use, and short ways to make its elements. */
public final class SampleGraph {
    public static final GraphSchema SCHEMA = new GraphSchema(
            "sample graph",
            List.of(
                    new VertexType(
                            "person",
                            "person",
                            List.of("id"),
                            List.of(List.of("code"), List.of("first name", "born"), List.of("a.b")),
                            List.of(uniqueIndex("email")),
                            List.of()),
                    new VertexType("city", "cities", List.of("country", "name"), List.of(), List.of(), List.of()),
                    new VertexType("tag", "tag", List.of("_key"), List.of(List.of("label")), List.of(), List.of())),
            List.of(
                    new EdgeType("person", "person", "knows", List.of(), List.of()),
                    new EdgeType("person", "city", "lives_in", List.of(uniqueIndex("lease")), List.of())));

    /** Names that some database reserves, or reads as syntax. */
    static final List<String> ODD_NAMES = List.of(
            "first name",
            "~id",
            "a.b",
            "dist:int",
            "it's",
            "say \"hi\"",
            "back`tick",
            "back\\slash",
            "名前",
            "_key",
            "_id",
            "_id_",
            "_rev",
            "_from",
            "_to",
            "_type",
            "@rid",
            "@type",
            "@in",
            "relation",
            "relation_",
            "ID");

    private SampleGraph() {}

    /** Fields from names and values in turn. */
    public static Fields fields(@Nullable Object... namesAndValues) {
        List<String> names = new ArrayList<>();
        @Nullable Object[] values = new Object[namesAndValues.length / 2];
        for (int i = 0; i < values.length; i++) {
            names.add((String) Objects.requireNonNull(namesAndValues[2 * i]));
            values[i] = namesAndValues[2 * i + 1];
        }
        return new Fields(new FieldNames(names), values);
    }

    public static Vertex person(Object id, @Nullable Object... namesAndValues) {
        return new Vertex("person", VertexKeys.of(id), fields("id", id).updatedWith(fields(namesAndValues)));
    }

    /** People with the ids p0, p1 and so on, and nothing else. */
    public static List<Vertex> people(int count) {
        return IntStream.range(0, count).mapToObj(i -> person("p" + i)).toList();
    }

    public static Vertex city(String country, String name) {
        return new Vertex("city", VertexKeys.ofAll(List.of(country, name)), fields("country", country, "name", name));
    }

    public static Vertex tag(String key, @Nullable Object... namesAndValues) {
        return new Vertex("tag", key, fields(namesAndValues));
    }

    /** An edge whose key follows from its ends and relation alone. */
    public static Edge edge(
            Vertex source, @Nullable String relation, Vertex target, @Nullable Object... namesAndValues) {
        return parallelEdge(0, source, relation, target, namesAndValues);
    }

    /** One of several edges with the same ends and relation. */
    public static Edge parallelEdge(
            int number, Vertex source, @Nullable String relation, Vertex target, @Nullable Object... namesAndValues) {
        String identity = number + " " + source.id() + target.id() + (relation == null ? "" : "=" + relation);
        String key = Sha256.hex(identity.getBytes(StandardCharsets.UTF_8)).substring(0, 32);
        return new Edge(relation, key, source.id(), target.id(), fields(namesAndValues));
    }

    /** Each of the odd names, with a value of its own. */
    static Fields oddlyNamedFields() {
        return new Fields(
                new FieldNames(ODD_NAMES),
                ODD_NAMES.stream().map(name -> "value of " + name).toArray());
    }

    private static Index uniqueIndex(String field) {
        return new Index(List.of(field), Index.Kind.PERSISTENT, true, false, true);
    }
}
