package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.VertexRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** What a small manifest makes of some records, as lines that a test can read. JSON is written with ' for ". */
final class Mapped implements MappingRun.Sink {
    final List<String> vertices = new ArrayList<>();
    final List<String> edges = new ArrayList<>();
    final List<String> edgeKeys = new ArrayList<>();
    final List<Fields> faults = new ArrayList<>();
    MappingRun run;

    /** Each part is YAML in flow style; the resource's is what follows its name. */
    static ResourceMapping resource(String vertices, String edges, String resource) {
        try {
            return Mapping.compile(Manifests.parse("""
                            schema:
                              metadata: {name: test}
                              graph:
                                vertex_config: {vertices: [%s]}
                                edge_config: {edges: [%s]}
                            ingestion_model:
                              resources: [{name: r, %s}]
                            """.formatted(oneLine(vertices), oneLine(edges), oneLine(resource))))
                    .resource("r")
                    .orElseThrow();
        } catch (ManifestException e) {
            throw new AssertionError(e);
        }
    }

    private static String oneLine(String yaml) {
        return yaml.replace('\n', ' ');
    }

    static Mapped json(ResourceMapping resource, String... records) {
        return of(resource, "in.jsonl", String.join("\n", records).replace('\'', '"'));
    }

    static Mapped csv(ResourceMapping resource, String... lines) {
        return of(resource, "in.csv", String.join("\n", lines));
    }

    static Mapped of(ResourceMapping resource, String filename, String content) {
        Mapped mapped = new Mapped();
        FileMapping file = new FileMapping(resource, FileFormat.DEFAULT, filename, new Source(filename, null, false));
        try {
            mapped.run = file.map(
                    () -> new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)),
                    file.builtInReader(null),
                    mapped);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return mapped;
    }

    List<String> reasons() {
        return faults.stream()
                .map(fault -> String.valueOf(fault.get("_reason")).replace('"', '\''))
                .toList();
    }

    @Override
    public void vertex(VertexRecord record) {
        Vertex vertex = record.vertex();
        vertices.add((record.reference() ? "reference " : "") + vertex.type() + "/" + vertex.key()
                + text(vertex.properties()));
    }

    @Override
    public void edge(EdgeRecord edge) {
        edges.add(text(edge.source()) + " " + edge.relation() + " " + text(edge.target()) + text(edge.properties()));
        edgeKeys.add(edge.key());
    }

    @Override
    public void unmatched(Fields faultRecord) {
        faults.add(faultRecord);
    }

    @Override
    public void rejected(Fields faultRecord) {
        faults.add(faultRecord);
    }

    @Override
    public void mirror(MirrorRecord record) {
        throw new AssertionError(record);
    }

    @Override
    public void startOver() {
        List.of(vertices, edges, edgeKeys, faults).forEach(List::clear);
    }

    private static String text(End end) {
        return switch (end) {
            case End.Known known -> known.vertex().key();
            case End.Lookup lookup -> lookup.types() + text(lookup.values());
        };
    }

    private static String text(Fields fields) {
        return fields.toMap().isEmpty() ? "" : " " + JsonLines.text(fields).replace('"', '\'');
    }
}
