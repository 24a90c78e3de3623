package io.nifigraflo.manifest.parse.schema;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.VertexType;
import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code db_profile}, which gives the declared types the names and indexes that the user wishes of a store. */
final class StorageProfile {
    private final DeclaredSchema declared;
    private final Map<String, String> storageNames = new HashMap<>();
    private final Map<String, Node> namePlaces = new HashMap<>();
    private final Map<String, List<Index>> vertexIndexes = new HashMap<>();
    private final Map<DeclaredSchema.Triple, List<Index>> edgeIndexes = new HashMap<>();

    private final Map<String, String> relationNames = new HashMap<>();
    private final Map<String, Map<String, String>> vertexPropertyNames = new HashMap<>();
    private final Map<DeclaredSchema.Triple, Map<String, String>> edgePropertyNames = new HashMap<>();
    private final boolean byRelation;

    StorageProfile(Section profile, DeclaredSchema declared) {
        this.declared = declared;
        byRelation = "by_relation".equals(profile.get("edge_collections").word("by_types", "by_relation"));
        profile.get("db_flavor").text();
        profile.get("target_namespace").text();
        int before = profile.problems().reports();
        profile.get("vertex_storage_names").entries().forEach((type, node) -> {
            String name = node.text();
            if (declared.vertices().find(type, node) != null && name != null) {
                storageNames.put(type, name);
                namePlaces.put(type, node);
            }
        });
        if (profile.problems().reports() == before) {
            checkNames();
        }
        profile.get("vertex_indexes").entries().forEach((type, node) -> {
            declared.vertices().find(type, node);
            vertexIndexes.put(type, indexes(node));
        });
        profile.get("vertex_property_names").entries().forEach((name, node) -> {
            VertexDeclaration type = declared.vertices().find(name, node);
            if (type != null) {
                vertexPropertyNames.put(name, StoredNamesReader.read(node, type.properties()));
            }
        });
        profile.get("edge_specs").items().forEach(spec -> readEdgeSpec(spec.section(Shape.EDGE_SPEC)));
    }

    List<VertexType> vertexTypes() {
        return declared.vertices().all().stream()
                .map(type -> type.stored(
                        storageName(type.name()),
                        vertexIndexes.getOrDefault(type.name(), List.of()),
                        vertexPropertyNames.getOrDefault(type.name(), Map.of())))
                .toList();
    }

    List<EdgeType> edgeTypes() {
        return declared.edges().stream().map(this::stored).toList();
    }

    @Nullable
    Map<String, String> relationNames() {
        Map<String, String> all = new TreeMap<>();
        declared.edges().stream()
                .flatMap(edge -> Stream.ofNullable(edge.relation()))
                .forEach(relation -> all.put(relation, relationNames.getOrDefault(relation, relation)));
        return byRelation ? all : null;
    }

    private EdgeType stored(EdgeType edge) {
        DeclaredSchema.Triple triple = new DeclaredSchema.Triple(edge.source(), edge.target(), edge.relation());
        return new EdgeType(
                edge.source(),
                edge.target(),
                edge.relation(),
                edge.properties(),
                edge.identity(),
                edge.merge(),
                List.copyOf(edgeIndexes.getOrDefault(triple, List.of())),
                edgePropertyNames.getOrDefault(triple, Map.of()));
    }

    private String storageName(String type) {
        return storageNames.getOrDefault(type, type);
    }

    private void checkNames() {
        Map<String, String> typeByName = new HashMap<>();
        for (VertexDeclaration type : declared.vertices().all()) {
            String name = storageName(type.name());
            String owner = typeByName.putIfAbsent(name, type.name());
            if (owner != null) {
                namePlaces
                        .getOrDefault(type.name(), type.place())
                        .report("the storage name " + quoted(name) + " is also that of the type " + quoted(owner)
                                + "; give the type another in schema.db_profile.vertex_storage_names");
            }
        }
    }

    private void readEdgeSpec(Section spec) {
        DeclaredSchema.Triple triple = declared.triple(spec);
        List<Index> indexes = indexes(spec.get("indexes"));
        spec.get("indexes_mode").word("inherit", "append", "replace");
        // A purpose names a further collection that loading never fills, and the indexes are that collection's.
        boolean forLoadedEdges = spec.get("purpose").text() == null;
        if (triple != null && !declared.declares(triple)) {
            declared.reportUndeclared(triple, spec);
        } else if (triple != null && forLoadedEdges) {
            edgeIndexes.computeIfAbsent(triple, key -> new ArrayList<>()).addAll(indexes);
            if (spec.isSet("property_names")) {
                Map<String, String> names = StoredNamesReader.read(
                        spec.get("property_names"), declared.edge(triple).properties());
                if (edgePropertyNames.put(triple, names) != null) {
                    spec.refuse("is already given for this edge in another entry", "property_names");
                }
            }
            readRelationName(triple.relation(), spec.get("relation_name"));
        }
    }

    private void readRelationName(@Nullable String relation, Node node) {
        String name = byRelation && relation != null ? node.text() : null;
        String earlier = relation == null || name == null ? null : relationNames.putIfAbsent(relation, name);
        if (earlier != null && !earlier.equals(name)) {
            node.report("a relation has one collection, and another entry calls it " + quoted(earlier));
        }
    }

    private List<Index> indexes(Node list) {
        return list.items().stream()
                .map(item -> index(item.section(Shape.INDEX)))
                .toList();
    }

    private Index index(Section section) {
        List<String> fields = section.required("fields").someNames();
        boolean fulltext = "fulltext".equals(section.get("type").word("persistent", "hash", "skiplist", "fulltext"));
        if (fulltext && fields.size() > 1) {
            section.get("fields").report("a fulltext index has one field");
        }
        return new Index(
                fields,
                fulltext ? Index.Kind.FULLTEXT : Index.Kind.PERSISTENT,
                section.get("unique").flag(!declared.hasGstl()) && !fulltext,
                section.get("sparse").flag(false),
                section.get("deduplicate").flag(true));
    }
}
