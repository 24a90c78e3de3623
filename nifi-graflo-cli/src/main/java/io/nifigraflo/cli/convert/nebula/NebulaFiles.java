package io.nifigraflo.cli.convert.nebula;

import io.nifigraflo.cli.convert.plan.Findings;
import io.nifigraflo.cli.convert.plan.InputLocator;
import io.nifigraflo.cli.convert.plan.Setting;
import io.nifigraflo.cli.convert.plan.Source;
import io.nifigraflo.cli.convert.plan.Value;
import io.nifigraflo.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the layout of nebula-importer 3.x, which has {@code files}. */
final class NebulaFiles {
    private static final int DEFAULT_RANK_INDEX = 2;

    private final Path folder;
    private final InputLocator locator;
    private final Findings findings;
    private final List<NebulaEntry> entries = new ArrayList<>();

    /** @param folder the configuration's */
    NebulaFiles(Path folder, InputLocator locator, Findings findings) {
        this.folder = folder;
        this.locator = locator;
        this.findings = findings;
    }

    List<NebulaEntry> read(Setting root, NebulaDdl ddl) {
        ddl.read(root.get("clientSettings").get("postStart").get("commands"));
        ddl.read(root.get("clientSettings").get("preStop").get("commands"));
        Setting workingDir = root.get("workingDir");
        Path base = folder.resolve(InputLocator.localPath(workingDir, workingDir.text("")));
        root.get("files").items().forEach(file -> findings.attempt(() -> readFile(file, base)));
        return entries;
    }

    private void readFile(Setting file, Path base) {
        findings.expectKeys(file, "path", "type", "csv", "schema", "limit", "failDataPath", "batchSize", "inOrder");
        Setting csv = file.get("csv");
        findings.expectKeys(csv, "delimiter", "withHeader", "withLabel", "lazyQuotes");
        Setting path = file.get("path");
        Path configured = base.resolve(InputLocator.localPath(path, path.name()));
        if (!file.get("type").text("csv").equalsIgnoreCase("csv")) {
            throw file.get("type").fault("only csv files can be carried over");
        }
        if (csv.get("withLabel").flag(false)) {
            throw NebulaHeader.labelled(csv.get("withLabel"));
        }
        if (file.get("limit").isPresent()) {
            throw file.get("limit").fault("a limit on rows cannot be carried over; remove it, or shorten the file");
        }
        Setting schema = file.get("schema");
        String kind = Names.loose(schema.get("type").text());
        if (!kind.equals("vertex") && !kind.equals("edge")) {
            throw schema.get("type").fault("must be vertex or edge");
        }
        Source source = new Source(List.of(locator.locate(path, configured)), NebulaEntry.format(csv, null));
        if (source.format().header()) {
            readHeaders(file, source, kind.equals("edge"));
        } else if (kind.equals("edge")) {
            readEdge(schema.get("edge"), source);
        } else {
            readVertex(schema.get("vertex"), source);
        }
    }

    private void readHeaders(Setting file, Source source, boolean edges) {
        List<Source.FirstRow> headers = source.firstRows();
        if (headers.isEmpty()) {
            Source.Input input = source.inputs().getFirst();
            if (input.bound() && input.files().isEmpty()) {
                throw file.get("path")
                        .fault(
                                "the mapping is in the header of this file, which is absent; name its folder with --data");
            }
            findings.warn(file, "the mapping is in the file's header, so it gets no resource until converted again");
        }
        for (Source.FirstRow row : headers) {
            Source own = new Source(List.of(InputLocator.only(row.file())), source.format());
            NebulaHeader header = new NebulaHeader(file, row, edges, findings);
            entries.addAll(edges ? List.of(header.edge(own)) : header.tags(own));
        }
    }

    private void readVertex(Setting vertex, Source source) {
        findings.expectKeys(vertex, "vid", "tags");
        List<NebulaEntry.Id> id = List.of(id(vertex.get("vid"), 0));
        int nextIndex = 1;
        for (Setting tag : vertex.get("tags").someItems()) {
            findings.expectKeys(tag, "name", "props");
            List<NebulaEntry.Property> properties = properties(tag, nextIndex);
            entries.add(new NebulaEntry(tag, source, tag.get("name").name(), id, null, properties, null));
            nextIndex += properties.size();
        }
    }

    private void readEdge(Setting edge, Source source) {
        findings.expectKeys(edge, "name", "srcVID", "dstVID", "rank", "withRanking", "props");
        boolean ranked = edge.get("rank").isPresent() || edge.get("withRanking").flag(false);
        entries.add(new NebulaEntry(
                edge,
                source,
                edge.get("name").name(),
                List.of(id(edge.get("srcVID"), 0), id(edge.get("dstVID"), 1)),
                ranked ? new Value.Position(edge.get("rank").get("index").index(DEFAULT_RANK_INDEX)) : null,
                properties(edge, DEFAULT_RANK_INDEX + (ranked ? 1 : 0)),
                null));
    }

    private NebulaEntry.Id id(Setting id, int defaultIndex) {
        findings.expectKeys(id, "type", "index", "prefix", "concatItems", "function");
        return NebulaEntry.Id.read(id, defaultIndex, id.get("prefix").text(""));
    }

    private List<NebulaEntry.Property> properties(Setting element, int firstIndex) {
        List<NebulaEntry.Property> properties = new ArrayList<>();
        for (Setting property : element.get("props").items()) {
            properties.add(NebulaEntry.Property.read(property, firstIndex + properties.size(), findings));
        }
        return properties;
    }
}
