package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.VertexType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads {@code db_profile}, which gives the declared types their collection names and indexes. */
final class StorageProfile {
    private static final int MAX_NAME_LENGTH = 256;
    private static final Pattern COLLECTION_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]*");
    private static final String EDGES = "_edges";

    private final Catalog catalog;
    private final Map<String, String> storageNames = new HashMap<>();
    private final Map<String, Node> namePlaces = new HashMap<>();
    private final Map<String, List<Index>> vertexIndexes = new HashMap<>();
    private final Map<Catalog.Triple, List<Index>> edgeIndexes = new HashMap<>();

    StorageProfile(Section profile, Catalog catalog) {
        this.catalog = catalog;
        profile.get("db_flavor").text();
        profile.get("target_namespace").text();
        int before = profile.problems().reports();
        profile.get("vertex_storage_names").entries().forEach((type, node) -> {
            String name = node.text();
            if (catalog.vertices().find(type, node) != null && name != null) {
                storageNames.put(type, name);
                namePlaces.put(type, node);
            }
        });
        if (profile.problems().reports() == before) {
            checkNames();
        }
        profile.get("vertex_indexes").entries().forEach((type, node) -> {
            catalog.vertices().find(type, node);
            vertexIndexes.put(type, indexes(node));
        });
        profile.get("edge_specs").items().forEach(spec -> readEdgeSpec(spec.section(Shape.EDGE_SPEC)));
    }

    List<VertexType> vertexTypes() {
        return catalog.vertices().all().stream()
                .map(type -> type.stored(storageName(type.name()), vertexIndexes.getOrDefault(type.name(), List.of())))
                .toList();
    }

    List<EdgeType> edgeTypes() {
        return catalog.edges().stream().map(this::withIndexes).toList();
    }

    private EdgeType withIndexes(EdgeType edge) {
        List<Index> indexes =
                edgeIndexes.getOrDefault(new Catalog.Triple(edge.source(), edge.target(), edge.relation()), List.of());
        return new EdgeType(
                edge.source(),
                edge.target(),
                edge.relation(),
                edge.properties(),
                edge.identity(),
                List.copyOf(indexes));
    }

    private String storageName(String type) {
        return storageNames.getOrDefault(type, type);
    }

    private void checkNames() {
        Map<String, String> typeByName = new HashMap<>();
        List<VertexDeclaration> types = catalog.vertices().all();
        types.forEach(type -> typeByName.putIfAbsent(storageName(type.name()), type.name()));
        for (VertexDeclaration type : types) {
            String name = storageName(type.name());
            String owner = typeByName.getOrDefault(name, type.name());
            if (name.length() > MAX_NAME_LENGTH
                    || !COLLECTION_NAME.matcher(name).matches()) {
                refuse(type, "is not one that ArangoDB allows (a letter, then up to 255 of A-Z a-z 0-9 _ -)");
            } else if (!owner.equals(type.name())) {
                refuse(type, "is also that of the type " + quoted(owner));
            } else if (isEdgeCollection(name, typeByName.keySet())) {
                refuse(type, "is also that of an edge collection (<source>_<target>_edges)");
            }
        }
        for (EdgeType edge : catalog.edges()) {
            int source = storageName(edge.source()).length();
            int target = storageName(edge.target()).length();
            if (Math.max(source, target) <= MAX_NAME_LENGTH && source + 1 + target + EDGES.length() > MAX_NAME_LENGTH) {
                refuse(
                        catalog.vertices().get(source >= target ? edge.source() : edge.target()),
                        "makes that of an edge collection longer than " + MAX_NAME_LENGTH + " characters");
            }
        }
    }

    /** Any two types may come to be joined, declared or not. */
    private static boolean isEdgeCollection(String name, Set<String> vertexCollections) {
        if (!name.endsWith(EDGES)) {
            return false;
        }
        String pair = name.substring(0, name.length() - EDGES.length());
        return IntStream.range(0, pair.length())
                .anyMatch(i -> pair.charAt(i) == '_'
                        && vertexCollections.contains(pair.substring(0, i))
                        && vertexCollections.contains(pair.substring(i + 1)));
    }

    private void refuse(VertexDeclaration type, String reason) {
        namePlaces
                .getOrDefault(type.name(), type.place())
                .report("the collection name " + quoted(storageName(type.name())) + " " + reason
                        + "; give the type another in schema.db_profile.vertex_storage_names");
    }

    private void readEdgeSpec(Section spec) {
        Catalog.Triple triple = catalog.triple(spec);
        List<Index> indexes = indexes(spec.get("indexes"));
        spec.get("indexes_mode").word("inherit", "append", "replace");
        // A purpose names a further collection that loading never fills, and the indexes are that collection's.
        boolean forLoadedEdges = spec.get("purpose").text() == null;
        if (triple != null && !catalog.declares(triple)) {
            catalog.reportUndeclared(triple, spec);
        } else if (triple != null && forLoadedEdges) {
            edgeIndexes.computeIfAbsent(triple, key -> new ArrayList<>()).addAll(indexes);
        }
    }

    private static List<Index> indexes(Node list) {
        return list.items().stream()
                .map(item -> index(item.section(Shape.INDEX)))
                .toList();
    }

    private static Index index(Section section) {
        List<String> fields = section.required("fields").someNames();
        boolean fulltext = "fulltext".equals(section.get("type").word("persistent", "hash", "skiplist", "fulltext"));
        if (fulltext && fields.size() > 1) {
            section.get("fields").report("a fulltext index has one field");
        }
        return new Index(
                fields,
                fulltext ? Index.Kind.FULLTEXT : Index.Kind.PERSISTENT,
                section.get("unique").flag(true) && !fulltext,
                section.get("sparse").flag(false),
                section.get("deduplicate").flag(true));
    }
}
