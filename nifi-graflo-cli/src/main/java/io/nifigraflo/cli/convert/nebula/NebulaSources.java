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

/** Reads the layout of nebula-importer 4.x, which has {@code sources}. */
final class NebulaSources {
    private static final List<String> REMOTE = List.of("s3", "oss", "ftp", "sftp", "hdfs", "gcs");

    private final Path folder;
    private final InputLocator locator;
    private final Findings findings;
    private final List<NebulaEntry> entries = new ArrayList<>();

    /** @param folder the configuration's */
    NebulaSources(Path folder, InputLocator locator, Findings findings) {
        this.folder = folder;
        this.locator = locator;
        this.findings = findings;
    }

    List<NebulaEntry> read(Setting root, NebulaDdl ddl) {
        for (String moment : List.of("before", "after")) {
            for (Setting hook : root.get("manager").get("hooks").get(moment).items()) {
                hook.get("statements").items().forEach(ddl::read);
            }
        }
        root.get("sources").items().forEach(source -> findings.attempt(() -> readSource(source)));
        return entries;
    }

    private void readSource(Setting entry) {
        for (String kind : REMOTE) {
            if (entry.get(kind).isPresent()) {
                throw InputLocator.remote(entry.get(kind));
            }
        }
        findings.expectKeys(entry, "path", "batch", "csv", "tags", "edges");
        Setting csv = entry.get("csv");
        findings.expectKeys(csv, "delimiter", "withHeader", "lazyQuotes", "comment");
        String comment = csv.get("comment").text("");
        Setting path = entry.get("path");
        Source source = new Source(
                List.of(locator.locate(path, folder.resolve(InputLocator.localPath(path, path.name())))),
                NebulaEntry.format(csv, comment.isEmpty() ? null : comment.charAt(0)));
        for (Setting tag : entry.get("tags").items()) {
            findings.expectKeys(tag, "name", "id", "props", "mode", "filter", "ignoreExistedIndex");
            findings.attempt(() -> add(tag, source, List.of(tag.get("id"))));
        }
        for (Setting edge : entry.get("edges").items()) {
            findings.expectKeys(edge, "name", "src", "dst", "rank", "props", "mode", "filter", "ignoreExistedIndex");
            findings.attempt(() -> add(
                    edge,
                    source,
                    List.of(edge.get("src").get("id"), edge.get("dst").get("id"))));
        }
    }

    private void add(Setting element, Source source, List<Setting> ids) {
        Setting mode = element.get("mode");
        if (!mode.text("INSERT").equalsIgnoreCase("INSERT")) {
            throw mode.fault("the mode " + Names.quoted(mode.text())
                    + " cannot be carried over: a load only inserts and overwrites");
        }
        ids.forEach(id -> findings.expectKeys(id, "type", "index", "concatItems", "function"));
        Setting rank = element.get("rank");
        Setting filter = element.get("filter");
        entries.add(new NebulaEntry(
                element,
                source,
                element.get("name").name(),
                ids.stream().map(id -> NebulaEntry.Id.read(id, 0, "")).toList(),
                rank.isPresent() ? new Value.Position(rank.get("index").index(0)) : null,
                element.get("props").items().stream().map(this::property).toList(),
                filter.isPresent() ? NebulaFilter.parse(filter.get("expr")) : null));
    }

    private NebulaEntry.Property property(Setting property) {
        if (!property.get("index").isPresent()) {
            findings.warn(property, "it has no index, so column 0 is read, as nebula-importer does");
        }
        return NebulaEntry.Property.read(property, 0, findings);
    }
}
