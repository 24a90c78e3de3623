package io.nifigraflo.manifest.parse;

import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Reads {@code schema}. */
final class SchemaReader {
    private static final Set<String> IMPLIED_IN_IDENTITY = Set.of("source", "target", "relation");

    private SchemaReader() {}

    static Schema read(Node node, Catalog catalog) {
        Section schema = node.section(Shape.SCHEMA);
        Section metadata = schema.required("metadata").section(Shape.METADATA);
        String name = metadata.required("name").text();
        metadata.get("version").literal();
        checkDocumentation(metadata, Shape.SEMANTICS);

        Section graph = schema.required("graph").section(Shape.GRAPH);
        readVertices(graph.required("vertex_config").section(Shape.VERTEX_CONFIG), catalog.vertices());
        Section edgeConfig = graph.get("edge_config").section(Shape.EDGE_CONFIG);
        Node edges = edgeConfig.get("edges");
        boolean readable = edges.isPresent() ? edges.isList() : edgeConfig.isIntact() || !graph.has("edge_config");
        if (!graph.isIntact() || !readable) {
            catalog.markEdgesIncomplete();
        }
        edges.items().forEach(edge -> readEdge(edge.section(Shape.EDGE_TYPE), catalog));

        StorageProfile storage = new StorageProfile(schema.get("db_profile").section(Shape.DB_PROFILE), catalog);
        return new Schema(Objects.requireNonNullElse(name, ""), storage.vertexTypes(), storage.edgeTypes());
    }

    /** Checks the form of the keys that only document. */
    static void checkDocumentation(Section section, Shape semanticsShape) {
        section.get("description").literal();
        section.get("semantics").section(semanticsShape);
    }

    private static void readVertices(Section config, Declared<VertexDeclaration> vertices) {
        boolean identityFromAll = config.get("identity_from_all_properties").flag(true);
        Node list = config.required("vertices");
        if (!list.isPresent()) {
            vertices.markIncomplete();
        }
        vertices.readAll(
                list, Shape.VERTEX_TYPE, (name, section) -> new VertexTypeReader(section).read(name, identityFromAll));
    }

    private static void readEdge(Section section, Catalog catalog) {
        Catalog.Triple triple = catalog.triple(section);
        PropertySet properties = PropertySet.ofEdge(section.get("properties"));
        List<List<String>> keys = identities(section.get("identities"), properties);
        section.get("directed").flag(true);
        section.get("type").word("direct", "indirect");
        section.get("by").text();
        checkDocumentation(section, Shape.SEMANTICS);
        if (triple == null || !section.isIntact()) {
            catalog.markEdgesIncomplete();
        }
        if (triple != null) {
            EdgeType edge = new EdgeType(
                    triple.source(),
                    triple.target(),
                    triple.relation(),
                    properties.toList(),
                    keys.isEmpty() ? null : keys.getFirst(),
                    List.of());
            catalog.add(triple, edge, section);
        }
    }

    /** The properties in each key. A flat list is one key. */
    private static List<List<String>> identities(Node node, PropertySet properties) {
        List<Node> items = node.items();
        boolean flat = !items.isEmpty() && items.getFirst().isScalar();
        List<List<String>> keys = new ArrayList<>();
        for (Node key : flat ? List.of(node) : items) {
            List<String> members = key.names().stream()
                    .filter(member -> !IMPLIED_IN_IDENTITY.contains(member))
                    .toList();
            properties.addIdentifying(members, key);
            keys.add(members);
        }
        return keys;
    }
}
