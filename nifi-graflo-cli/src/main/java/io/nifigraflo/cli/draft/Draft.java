package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The graph that the files hold: its vertex and edge types, and the types that an untyped end may have. */
final class Draft {
    /** Further edge types stay undeclared, and are loaded all the same. */
    private static final int MAX_EDGE_TYPES = 2000;
    /** So many ids are remembered, to tell which types an edge joins when its row does not say. */
    private static final int MAX_IDS = 300_000;

    private static final int MAX_ID_LENGTH = 100;
    private static final Pattern PLURAL = Pattern.compile("(ies|ie|es|s|y|e)$");

    private final List<Layout> layouts;
    private final Map<String, Kind> vertices = new LinkedHashMap<>();
    private final Map<String, String> relations = new HashMap<>();
    private final Map<Triple, Kind> edges = new LinkedHashMap<>();
    private final Map<String, List<Kind>> kindsById = new HashMap<>();
    private final Map<Layout.Node, List<Kind>> candidates = new HashMap<>();
    private boolean knowsAllIds = true;

    record Triple(String source, String relation, String target) {}

    private Draft(List<Layout> layouts) {
        this.layouts = layouts;
    }

    static Draft of(List<Sample> samples) throws IOException {
        List<Layout> layouts = layouts(samples, true);
        // If one file's prefixes are not its types, edges elsewhere refer to those ids as a whole too.
        if (layouts.stream().map(Layout::vertex).anyMatch(Draft::keepsPrefixedIds)) {
            layouts = layouts(samples, false);
        }
        Draft draft = new Draft(layouts);
        for (Layout layout : layouts) {
            Layout.Node vertex = layout.vertex();
            if (vertex != null) {
                layout.sample().forEachRow(row -> draft.observeVertex(vertex, row));
            }
        }
        for (Layout layout : layouts) {
            Layout.Link link = layout.link();
            if (link != null) {
                draft.settle(layout.sample(), link.source());
                draft.settle(layout.sample(), link.target());
                layout.sample()
                        .forEachRow(
                                row -> draft.observeEdge(link, layout.sample().stem(), row));
            }
        }
        return draft;
    }

    private static List<Layout> layouts(List<Sample> samples, boolean splitsIds) {
        return samples.stream()
                .map(sample -> LayoutFinder.find(sample, splitsIds))
                .toList();
    }

    private static boolean keepsPrefixedIds(Layout.@Nullable Node node) {
        Column id = node == null || node.separator() != null ? null : node.id();
        return id != null && id.separator() != null;
    }

    /** As {@code company} and {@code Companies} are. */
    static boolean isSameKind(String one, String other) {
        return singular(one).equals(singular(other));
    }

    private static String singular(String name) {
        return PLURAL.matcher(String.join("", Column.words(name))).replaceFirst("");
    }

    private void observeVertex(Layout.Node node, Fields row) {
        String id = Sample.textOf(row, node.id());
        String type = node.isRouted() ? typeIn(row, node) : node.fixedType();
        if (type == null || (id == null && node.id() != null)) {
            return;
        }
        Kind kind = kind(type);
        kind.observe(row, node.properties());
        if (id == null) {
            kind.markBlank();
            return;
        }
        String separator = node.separator();
        remember(separator == null ? id : id.substring(id.indexOf(separator) + separator.length()), kind);
    }

    private void remember(String id, Kind kind) {
        if (kindsById.size() >= MAX_IDS || id.length() > MAX_ID_LENGTH) {
            knowsAllIds = false;
        } else {
            kindsById.merge(
                    id,
                    List.of(kind),
                    (known, added) -> known.contains(kind)
                            ? known
                            : Stream.concat(known.stream(), added.stream()).toList());
        }
    }

    private static @Nullable String typeIn(Fields row, Layout.Node node) {
        String separator = node.separator();
        String text = Sample.textOf(row, separator == null ? node.typeColumn() : node.id());
        return text == null || separator == null ? text : text.substring(0, text.indexOf(separator));
    }

    Kind kind(String type) {
        return vertices.computeIfAbsent(Names.loose(type), unused -> new Kind(Converter.trim(type)));
    }

    /** Decides which types an end may have, if its rows do not say: by its column's name, or else by its ids. */
    private void settle(Sample sample, Layout.Node end) throws IOException {
        if (end.isRouted()) {
            return;
        }
        List<Kind> all =
                vertices.values().stream().filter(kind -> !kind.isBlank()).toList();
        String named = end.fixedType();
        if (named != null) {
            Optional<Kind> known =
                    all.stream().filter(kind -> isSameKind(kind.name(), named)).findFirst();
            candidates.put(end, List.of(known.orElseGet(() -> kind(named))));
            return;
        }
        Set<Kind> withSome = new LinkedHashSet<>();
        Set<Kind> withAll = new LinkedHashSet<>(all);
        sample.forEachRow(row -> {
            String id = Sample.textOf(row, end.id());
            List<Kind> kinds = id == null ? null : kindsById.getOrDefault(id, knowsAllIds ? null : all);
            if (kinds != null) {
                withSome.addAll(kinds);
                withAll.retainAll(kinds);
            }
        });
        boolean isPlain = withAll.size() == 1 && knowsAllIds;
        candidates.put(end, withSome.isEmpty() ? List.of(kind("node")) : List.copyOf(isPlain ? withAll : withSome));
    }

    private void observeEdge(Layout.Link link, String usualRelation, Fields row) {
        List<Kind> sources = observeEnd(link.source(), row);
        List<Kind> targets = observeEnd(link.target(), row);
        String given = Objects.requireNonNullElse(Sample.textOf(row, link.relation()), usualRelation);
        String relation = relations.computeIfAbsent(Names.loose(given), unused -> Converter.trim(given));
        for (Kind source : sources) {
            for (Kind target : targets) {
                Triple triple = new Triple(source.name(), relation, target.name());
                if (edges.size() < MAX_EDGE_TYPES || edges.containsKey(triple)) {
                    edges.computeIfAbsent(triple, unused -> new Kind(relation)).observe(row, link.properties());
                }
            }
        }
    }

    /** The types that this row's end may have. */
    private List<Kind> observeEnd(Layout.Node end, Fields row) {
        String id = Sample.textOf(row, end.id());
        String type = typeIn(row, end);
        if (id != null && type != null) {
            kind(type).observe(row, end.properties());
            return List.of(kind(type));
        }
        List<Kind> possible = id == null ? List.of() : candidates(end);
        return possible.size() <= 1
                ? possible
                : kindsById.getOrDefault(id, knowsAllIds ? List.of() : possible).stream()
                        .filter(possible::contains)
                        .toList();
    }

    /** The types that an end may have whose rows do not name its type. */
    List<Kind> candidates(Layout.Node end) {
        return candidates.getOrDefault(end, List.of());
    }

    List<Layout> layouts() {
        return layouts;
    }

    Collection<Kind> vertices() {
        return vertices.values();
    }

    Map<Triple, Kind> edges() {
        return edges;
    }
}
