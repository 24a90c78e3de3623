package io.nifigraflo.cli.draft.print;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.write.YamlBlock;
import io.nifigraflo.manifest.Mirror.Feed;
import io.nifigraflo.text.Names;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a resource's {@code mirror}. */
public final class Mirrors {
    private Mirrors() {}

    /** For the head of the manifest. */
    public static List<String> remarks(@Nullable Feed feed) {
        if (feed == Feed.CHANGES) {
            return List.of(
                    "Give each mirror the version and deleted_when of your feed. Without deleted_when, no row is deleted.");
        }
        return feed == Feed.DEBEZIUM
                ? List.of("The events must come with their schemas. Otherwise, give each DATETIME an epoch format.")
                : List.of();
    }

    /**
     * @param owns whether a row stands for its vertex, and does not only add to it
     * @param rowKey the fields that tell the rows apart; empty if none do
     * @param more the keys that depend on where the rows come from
     */
    public static void write(
            Feed feed, Node top, boolean owns, List<String> rowKey, Map<String, Object> more, YamlBlock resource) {
        boolean needsKey = feed == Feed.CHANGES || feed == Feed.DEBEZIUM;
        if (top.withLinked().anyMatch(node -> node.identity.isEmpty()) || (needsKey && rowKey.isEmpty())) {
            resource.comment("This table has no key, so it cannot be a mirror.");
            return;
        }
        Map<String, Object> mirror = map("feed", Names.loose(feed.name()));
        mirror.putAll(more);
        if (owns && !top.isEnd()) {
            mirror.put("owns", owned(top));
        } else if (feed == Feed.FILES && namesBothEnds(top)) {
            // Otherwise they would outlast their files, and have the values of the one that came last.
            mirror.put("owns", List.of(PipelineWriter.SOURCE_ROLE, PipelineWriter.TARGET_ROLE));
        } else if (needsKey) {
            mirror.put("key", rowKey);
        }
        resource.put("mirror", mirror);
    }

    /** The types that a row describes, nested ones too. Where it also points at its own type, its role says which. */
    private static List<String> owned(Node top) {
        List<String> pointedAt = top.withLinked()
                .filter(Node::isEnd)
                .flatMap(end -> end.types().stream())
                .toList();
        return top.withLinked()
                .filter(node -> !node.isEnd())
                .flatMap(node -> Collections.disjoint(node.types(), pointedAt)
                        ? node.types().stream()
                        : node.equals(top) ? Stream.of(PipelineWriter.OWN_ROLE) : Stream.empty())
                .distinct()
                .toList();
    }

    /** Whether a row is an edge, and looks up neither of its ends. */
    private static boolean namesBothEnds(Node top) {
        return top.links.getFirst().path().isEmpty()
                && top.withLinked()
                        .allMatch(end -> end.role == Node.Role.END
                                && !PipelineWriter.isLookedUp(end)
                                && !end.types().contains(PipelineWriter.SOURCE_ROLE)
                                && !end.types().contains(PipelineWriter.TARGET_ROLE));
    }
}
