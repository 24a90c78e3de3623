package io.nifigraflo.cli.draft;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.write.ManifestWriter;
import io.nifigraflo.cli.write.StorageNames;
import io.nifigraflo.cli.write.YamlBlock;
import io.nifigraflo.manifest.Property;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Writes a draft as a manifest, with comments on what was guessed. */
final class DraftWriter {
    private static final String HEAD =
            "A first manifest, guessed from the files. Read it, then try it with: nifi-graflo check MANIFEST";

    private DraftWriter() {}

    static String write(Draft draft) {
        ManifestWriter manifest = new ManifestWriter("graph", List.of(HEAD));
        manifest.commentOnVertexTypes(
                "Each type has the columns that its rows fill. A property without a type stays as the file has it.");
        for (Kind kind : draft.vertices()) {
            List<Property> properties = new ArrayList<>(kind.properties());
            properties.addFirst(new Property("id", null));
            manifest.vertexType(
                    kind.name(),
                    kind.isBlank() ? List.of() : List.of("id"),
                    kind.otherKeys().stream().map(List::of).toList(),
                    properties);
        }
        draft.edges().forEach((triple, kind) -> {
            manifest.edgeType(triple.source(), triple.relation(), triple.target(), kind.properties(), null);
            manifest.remarkOnEdgeType(kind.rows() + (kind.rows() == 1 ? " row" : " rows"));
        });
        manifest.commentOnConnectors("A relative sub_path starts at this manifest's folder.");
        draft.tables().forEach(table -> resource(manifest, table));
        return manifest.finish(StorageNames.UNDERSCORED);
    }

    private static void resource(ManifestWriter manifest, Table table) {
        Origin origin = table.sample.origin();
        Column edgeMark = table.edgeMark;
        boolean hasEdgeRows = table.vertex == null;
        ManifestWriter.Resource resource =
                manifest.resource(table.sample.name() + (edgeMark != null && hasEdgeRows ? "_edges" : ""));
        YamlBlock keys = resource.keys();
        if (!origin.encoding().equals(StandardCharsets.UTF_8)) {
            keys.put("encoding", origin.encoding().name());
        }
        if (edgeMark != null) {
            keys.comment("The file mixes vertices and edges. This resource takes the "
                    + (hasEdgeRows ? "edges." : "vertices."));
            keys.put(
                    "filters",
                    List.of(map("field", edgeMark.name(), "cmp_operator", hasEdgeRows ? "IS_NOT_NULL" : "IS_NULL")));
        }
        if (PipelineWriter.hasEdges(table)) {
            keys.put("infer_edges", false);
        }
        PipelineWriter.write(table, keys.under("pipeline"));
        origin.notes().forEach(manifest::commentOnConnectors);
        manifest.connector(
                resource, origin.folder(), ManifestWriter.regexOfOnly(origin.filename()), origin.formatKeys());
    }
}
