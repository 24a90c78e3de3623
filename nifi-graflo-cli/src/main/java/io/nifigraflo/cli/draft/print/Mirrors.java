package io.nifigraflo.cli.draft.print;

import static io.nifigraflo.cli.write.YamlBlock.map;

import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.write.YamlBlock;
import io.nifigraflo.manifest.Mirror.Feed;
import io.nifigraflo.text.Names;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
     * @param homeless the ends whose things have no table, and which therefore go with their last row
     * @param more the keys that depend on where the rows come from
     */
    public static void write(
            Feed feed,
            Node top,
            boolean owns,
            List<String> rowKey,
            List<Node> homeless,
            Map<String, Object> more,
            YamlBlock resource) {
        boolean needsKey = feed == Feed.CHANGES || feed == Feed.DEBEZIUM;
        if (top.withLinked().anyMatch(node -> node.identity.isEmpty()) || (needsKey && rowKey.isEmpty())) {
            resource.comment("This table has no key, so it cannot be a mirror.");
            return;
        }
        Map<String, Object> mirror = map("feed", Names.loose(feed.name()));
        mirror.putAll(more);
        boolean isAVertex = owns && !top.isEnd();
        Set<String> owned = new LinkedHashSet<>(isAVertex ? owned(top) : List.of());
        owned.addAll(ownedEnds(feed, top, homeless, needsKey));
        mirror.putAll(map("owns", List.copyOf(owned)));
        if ((needsKey && !isAVertex) || (!top.isEnd() && !homeless.isEmpty())) {
            mirror.put("key", rowKey);
        }
        resource.put("mirror", mirror);
    }

    /** Their roles. */
    private static List<String> ownedEnds(Feed feed, Node top, List<Node> homeless, boolean hasKey) {
        Map<Node, String> roles = PipelineWriter.roles(top);
        Stream<String> ends = homeless.stream().map(end -> Objects.requireNonNull(roles.get(end)));
        // Without a key, a row that owned just one end would be taken for that vertex.
        boolean hasOneEnd = top.isEnd() && !hasKey && homeless.size() == 1;
        if ((feed == Feed.FILES || hasOneEnd) && namesBothEnds(top)) {
            // Otherwise they would outlast their files, and have the values of the one that came last.
            return Stream.concat(Stream.of(PipelineWriter.SOURCE_ROLE, PipelineWriter.TARGET_ROLE), ends)
                    .toList();
        }
        return hasOneEnd ? List.of() : ends.toList();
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
        return top.isEnd()
                && top.links.getFirst().path().isEmpty()
                && top.withLinked()
                        .allMatch(end -> end.role == Node.Role.END
                                && !PipelineWriter.isLookedUp(end)
                                && !end.types().contains(PipelineWriter.SOURCE_ROLE)
                                && !end.types().contains(PipelineWriter.TARGET_ROLE));
    }
}
