package io.nifigraflo.cli.draft.print;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.draft.plan.DraftPlan;
import io.nifigraflo.cli.draft.plan.Kind;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.plan.Survey;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Origin;
import io.nifigraflo.cli.write.ManifestWriter;
import io.nifigraflo.cli.write.StorageNames;
import io.nifigraflo.cli.write.YamlBlock;
import io.nifigraflo.manifest.Mirror.Feed;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.read.FileFormat;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a plan as a manifest, with comments on what was guessed. */
public final class DraftWriter {
    private static final String HEAD =
            "A first manifest, guessed from the files. Read it, then try it with: nifi-graflo check MANIFEST";

    private final ManifestWriter manifest;
    private final Survey survey;
    private final @Nullable Feed feed;
    private final List<DraftPlan.Table> tables;
    private final Map<String, Input> resources = new LinkedHashMap<>();

    public record Input(DraftPlan.Table table, List<Origin> origins) {}

    /** @param resources by their names */
    public record Draft(String text, Map<String, Input> resources) {}

    private DraftWriter(DraftPlan plan, Survey survey, @Nullable Feed feed, List<String> warnings) {
        Stream<String> head = Stream.concat(Stream.of(HEAD), warnings.stream().map(warning -> "Warning: " + warning));
        this.manifest = new ManifestWriter(
                "graph", Stream.concat(head, Mirrors.remarks(feed).stream()).toList());
        tables = plan.tables();
        this.survey = survey;
        this.feed = feed;
    }

    /** @param warnings for the top of the manifest */
    public static Draft write(DraftPlan plan, Survey survey, @Nullable Feed feed, List<String> warnings) {
        DraftWriter writer = new DraftWriter(plan, survey, feed, warnings);
        writer.schema();
        writer.manifest.commentOnConnectors("A relative sub_path starts at this manifest's folder.");
        plan.tables().forEach(writer::resources);
        return new Draft(writer.manifest.finish(StorageNames.UNDERSCORED), writer.resources);
    }

    private void schema() {
        manifest.commentOnVertexTypes(
                "Each type has the columns that its rows fill. A property without a type stays as the file has it.");
        for (Kind kind : survey.vertices()) {
            Stream<Property> identity = (kind.identity().isEmpty() ? List.of("id") : kind.identity())
                    .stream().map(name -> new Property(name, null));
            manifest.vertexType(
                    kind.name(),
                    kind.identity(),
                    List.copyOf(kind.otherKeys()),
                    Stream.concat(identity, kind.properties().stream()).toList());
        }
        survey.edges().forEach((triple, kind) -> {
            manifest.edgeType(triple.source(), triple.relation(), triple.target(), kind.properties(), null);
            manifest.remarkOnEdgeType(kind.rows() + (kind.rows() == 1 ? " row" : " rows"));
        });
    }

    /** A resource reads one sheet or list of each file. */
    private void resources(DraftPlan.Table table) {
        table.profile().origins().stream()
                .collect(Collectors.groupingBy(
                        origin -> Arrays.asList(
                                origin.format().sheet(), origin.format().records()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(origins -> resource(table, origins));
    }

    private void resource(DraftPlan.Table table, List<Origin> origins) {
        Profile.Selection selection = table.profile().selection();
        ManifestWriter.Resource resource =
                manifest.resource(table.profile().name() + (selection != null && selection.filled() ? "_edges" : ""));
        resources.put(resource.name(), new Input(table, origins));
        YamlBlock keys = resource.keys();
        if (!origins.getFirst().encoding().equals(StandardCharsets.UTF_8)) {
            keys.put("encoding", origins.getFirst().encoding().name());
        }
        if (selection != null) {
            keys.comment("The file mixes vertices and edges. This resource takes the "
                    + (selection.filled() ? "edges." : "vertices."));
            keys.put(
                    "filters",
                    List.of(map(
                            "field",
                            selection.field(),
                            "cmp_operator",
                            selection.filled() ? "IS_NOT_NULL" : "IS_NULL")));
        }
        if (feed != null) {
            Map<String, Object> more = map("files", origins.size() > 1 && feed == Feed.SNAPSHOTS ? "parts" : null);
            Mirrors.write(
                    feed, table.node(), !table.addsToAnother(), table.rowKey(), homeless(table.node()), more, keys);
        }
        PipelineWriter.write(table.node(), keys, survey.hasAllEdgeTypes());
        origins.stream().flatMap(origin -> origin.notes().stream()).distinct().forEach(manifest::commentOnConnectors);
        Set<List<Object>> written = new HashSet<>();
        for (Origin origin : origins) {
            String regex = regexOf(origin, table);
            if (written.add(List.of(origin.folder(), regex, origin.format()))) {
                manifest.connector(resource, origin.folder(), regex, keysOf(origin.format()));
            }
        }
    }

    /** A role that is named like a type cannot be owned, as the name would mean the type. */
    private List<Node> homeless(Node top) {
        Set<String> housed = tables.stream()
                .flatMap(table -> table.node().withLinked())
                .filter(node -> !node.isEnd())
                .flatMap(node -> node.types().stream())
                .collect(Collectors.toSet());
        Map<Node, String> roles = PipelineWriter.roles(top);
        return top.withLinked()
                .filter(end -> end.role == Node.Role.END && end.typing instanceof Typing.Fixed)
                .filter(end -> Collections.disjoint(end.types(), housed))
                .filter(end -> end.types().contains(roles.get(end))
                        || survey.vertices().stream()
                                .noneMatch(kind -> kind.name().equals(roles.get(end))))
                .toList();
    }

    /** A mirror of files takes tomorrow's file too, which has other numbers in its name, unless those tell two tables apart. */
    private String regexOf(Origin origin, DraftPlan.Table table) {
        String exact = ManifestWriter.regexOfOnly(origin.filename());
        String series = exact.replaceAll("\\d+", "\\\\d+");
        Set<String> own =
                table.profile().origins().stream().map(Origin::filename).collect(Collectors.toSet());
        boolean takesOthers = tables.stream()
                .flatMap(other -> other.profile().origins().stream())
                .anyMatch(other ->
                        !own.contains(other.filename()) && other.filename().matches(series));
        return feed == Feed.FILES && !takesOthers ? series : exact;
    }

    private static Map<String, Object> keysOf(FileFormat format) {
        return map(
                "records", format.records(),
                "sheet", format.sheet(),
                "delimiter", Objects.toString(format.delimiter(), null),
                "header", format.columns().isEmpty() ? null : format.header(),
                "columns", format.columns(),
                "comment", Objects.toString(format.comment(), null),
                "null_values", format.nullValues());
    }
}
