package io.nifigraflo.cli.draft;

import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from names and values which columns hold ids, types, an edge's ends and its relation. */
final class LayoutFinder {
    private static final Set<String> IDS = Set.of(
            "id",
            "key",
            "uid",
            "uuid",
            "guid",
            "identifier",
            "node",
            "node id",
            "vertex id",
            "entity",
            "entity id",
            "object id");
    private static final Set<String> TYPES =
            Set.of("type", "kind", "node type", "vertex type", "entity type", "object type");
    /** These may as well hold a name to display. */
    private static final Set<String> PERHAPS_TYPES = Set.of("label", "class");

    private static final List<String> RELATIONS = List.of(
            "relation",
            "relationship",
            "relation type",
            "relationship type",
            "rel",
            "rel type",
            "edge type",
            "predicate",
            "metaedge",
            "edge",
            "link",
            "link type",
            "interaction",
            "label",
            "type",
            "kind");
    private static final List<String> SOURCES = List.of("source", "src", "from", "start", "subject", "head", "origin");
    private static final List<String> TARGETS =
            List.of("target", "dst", "dest", "destination", "tgt", "to", "end", "object", "tail");
    /** Alone, these are more often the bounds of a range. */
    private static final Set<String> BOUNDS = Set.of("start", "end");

    private final Sample sample;
    private final boolean splitsIds;
    private final List<Column> free;

    private LayoutFinder(Sample sample, boolean splitsIds) {
        this.sample = sample;
        this.splitsIds = splitsIds;
        this.free = new ArrayList<>(sample.columns());
    }

    /** Unless it {@code splitsIds}, a value such as {@code GO:0042} is an id as a whole. */
    static Layout find(Sample sample, boolean splitsIds) {
        return new LayoutFinder(sample, splitsIds).layout();
    }

    private Layout layout() {
        List<Column> ends = ends();
        if (ends.isEmpty()) {
            return new Layout(sample, vertex(ownId()), null);
        }
        free.removeAll(ends);
        Layout.Node source = end(ends.getFirst(), SOURCES);
        Layout.Node target = end(ends.getLast(), TARGETS);
        long edgeRows = Math.max(ends.getFirst().filled(), ends.getLast().filled());
        Column relation = relation(edgeRows);
        Column id = take(column -> column.couldHoldIds()
                && (column.isNamed(IDS) || column.separator() != null)
                && column.filled() + edgeRows <= sample.rows());
        Layout.Node vertex = id == null ? null : vertex(id);
        return new Layout(sample, vertex, new Layout.Link(source, target, relation, properties(free, "edge")));
    }

    /** The two columns with the ids of an edge's ends, or none. */
    private List<Column> ends() {
        Column source = endId(SOURCES);
        Column target = endId(TARGETS);
        if (source != null && target != null) {
            return List.of(source, target);
        }
        if (free.stream().anyMatch(this::isOwnId)) {
            return List.of();
        }
        for (Column from : free) {
            for (Column to : free) {
                if (isNamedPair(from, to)) {
                    return List.of(from, to);
                }
            }
        }
        List<Column> references =
                free.stream().filter(column -> referredType(column) != null).toList();
        return references.size() < 2 ? List.of() : references.subList(0, 2);
    }

    private @Nullable Column endId(List<String> endWords) {
        return free.stream()
                .filter(column -> column.couldHoldIds() && !column.isNamed(BOUNDS))
                .filter(column -> rest(column, endWords)
                        .filter(rest -> rest.isEmpty() || IDS.contains(rest))
                        .isPresent())
                .findFirst()
                .orElse(null);
    }

    /** As {@code from_airport} and {@code to_airport}. */
    private static boolean isNamedPair(Column from, Column to) {
        Optional<String> rest = rest(from, SOURCES).filter(words -> !words.isEmpty() && !TYPES.contains(words));
        return rest.isPresent()
                && !BOUNDS.contains(from.words().getFirst())
                && rest.equals(rest(to, TARGETS))
                && from.couldHoldIds()
                && to.couldHoldIds();
    }

    /** What the name says besides which end it belongs to; nothing if it does not belong to this end. */
    private static Optional<String> rest(Column column, List<String> endWords) {
        List<String> rest = new ArrayList<>(column.words());
        return rest.removeAll(endWords) ? Optional.of(String.join(" ", rest)) : Optional.empty();
    }

    /** The {@code user} of {@code userId}. */
    private static @Nullable String referredType(Column column) {
        List<String> words = new ArrayList<>(column.words());
        words.removeAll(SOURCES);
        words.removeAll(TARGETS);
        boolean refers =
                column.couldHoldIds() && words.size() > 1 && words.getLast().equals("id");
        return refers ? String.join("_", words.subList(0, words.size() - 1)) : null;
    }

    private Layout.Node end(Column id, List<String> endWords) {
        Column type = take(column -> column.couldHoldKinds()
                && rest(column, endWords)
                        .filter(rest -> TYPES.contains(rest) || PERHAPS_TYPES.contains(rest))
                        .isPresent());
        Map<String, Column> properties = new LinkedHashMap<>();
        // A row that gives its ends' types describes them too. Elsewhere, valid_from is the edge's.
        for (Column column : type == null ? List.<Column>of() : List.copyOf(free)) {
            String name = rest(
                            column,
                            endWords.stream().filter(id.words()::contains).toList())
                    .orElse("")
                    .replace(' ', '_');
            boolean usable = column.couldHoldIds() && !name.isEmpty() && !name.equals("id");
            if (usable && properties.putIfAbsent(name, column) == null) {
                free.remove(column);
            }
        }
        return node(id, type, IDS.contains(rest(id, endWords).orElse("")) ? null : referredType(id), properties);
    }

    private @Nullable Column relation(long edgeRows) {
        for (String name : RELATIONS) {
            Column named = take(column -> column.isNamed(Set.of(name))
                    && column.couldHoldKinds()
                    && (column.filled() >= edgeRows || !TYPES.contains(name)));
            if (named != null) {
                return named;
            }
        }
        return null;
    }

    private boolean isOwnId(Column column) {
        String referred = referredType(column);
        return column.couldHoldIds()
                && (column.isNamed(IDS)
                        || (referred != null && column.isUnique() && Draft.isSameKind(referred, sample.stem())));
    }

    private @Nullable Column ownId() {
        Predicate<Column> isKey = column -> column.isUnique() && column.filled() == sample.rows();
        return Stream.<Predicate<Column>>of(
                        column -> isOwnId(column) && column.isNamed(Set.of("id")),
                        this::isOwnId,
                        isKey.and(column -> referredType(column) != null),
                        isKey)
                .flatMap(test -> free.stream().filter(test))
                .findFirst()
                .orElse(null);
    }

    private Layout.Node vertex(@Nullable Column id) {
        free.remove(id);
        long rows = id == null ? -1 : id.filled();
        Predicate<Column> fits = column -> column.couldHoldKinds() && column.filled() == rows;
        Column type =
                take(fits.and(column -> column.isMarked() && (column.isNamed(TYPES) || column.isNamed(PERHAPS_TYPES))));
        if (type == null) {
            type = take(
                    fits.and(column -> column.isNamed(TYPES) || (column.isNamed(PERHAPS_TYPES) && column.repeats())));
        }
        return node(id, type, sample.stem(), properties(free, "original"));
    }

    private Layout.Node node(
            @Nullable Column id, @Nullable Column type, @Nullable String fixedType, Map<String, Column> properties) {
        if (splitsIds && id != null && id.separator() != null && (type == null || id.hasPrefixesOf(type))) {
            return new Layout.Node(id, null, id.separator(), null, properties);
        }
        return new Layout.Node(id, type, null, type == null ? fixedType : null, properties);
    }

    /** Gives each column a property name that is neither reserved nor taken. */
    private static Map<String, Column> properties(List<Column> columns, String prefixOnClash) {
        Set<String> taken = new HashSet<>(prefixOnClash.equals("edge") ? List.of("id", "relation") : List.of("id"));
        Map<String, Column> properties = new LinkedHashMap<>();
        for (Column column : columns) {
            String name = column.plainName();
            while (!taken.add(Names.loose(name))) {
                name = prefixOnClash + "_" + name;
            }
            properties.put(name, column);
        }
        return properties;
    }

    private @Nullable Column take(Predicate<Column> wanted) {
        Column found = free.stream().filter(wanted).findFirst().orElse(null);
        free.remove(found);
        return found;
    }
}
