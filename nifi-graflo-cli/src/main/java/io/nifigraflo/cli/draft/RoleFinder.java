package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.write.FreeNames;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells from names and values which columns hold ids, types, an edge's ends and its relation. */
final class RoleFinder {
    static final Set<String> IDS = Set.of(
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
            Set.of("type", "kind", "node type", "node label", "vertex type", "entity type", "object type");
    /** These may as well hold a name to display. */
    private static final Set<String> PERHAPS_TYPES = Set.of("label", "labels", "class");

    private static final List<String> RELATIONS = List.of(
            "predicate",
            "relation",
            "relationship",
            "relation type",
            "relationship type",
            "rel",
            "rel type",
            "edge type",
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
    private final Context context;
    private final List<Column> free;
    private final Table table;

    /**
     * What the other files say.
     *
     * @param splitsIds if not, a value such as {@code GO:0042} is an id as a whole
     * @param endTypes the types that rows of edges name for their ends, in lower case
     * @param referredTypes the {@code user} of every {@code user_id}
     * @param foreignTypes those of them that are named in a table of something else
     */
    record Context(boolean splitsIds, Set<String> endTypes, Set<String> referredTypes, Set<String> foreignTypes) {
        static final Context NONE = new Context(true, Set.of(), Set.of(), Set.of());

        static final Context NESTED = new Context(false, Set.of(), Set.of(), Set.of());
    }

    RoleFinder(Sample sample, Context context) {
        this.sample = sample;
        this.context = context;
        this.free = new ArrayList<>(sample.columns());
        this.table = new Table(sample);
        free.removeIf(column -> column.hasRole("IGNORE"));
    }

    /** Rows of edges if two columns are named as their ends, and otherwise of vertices. */
    Table find() {
        List<Column> ends = ends();
        return ends.isEmpty() ? vertices(ownId()) : edges(ends.getFirst(), ends.getLast());
    }

    Table edges(Column from, Column to) {
        free.removeAll(List.of(from, to));
        dropIndex();
        Node source = end(from, SOURCES);
        Node target = end(to, TARGETS);
        long edgeRows = Math.max(from.filled(), to.filled());
        Column relation = relation(edgeRows);
        // In APOC's and STIX's exports, this only says that the row is an edge.
        free.removeIf(column -> column.isNamed(TYPES) && column.kinds().equals(Set.of("relationship")));
        table.links.add(new Table.Link(source, target, relation, sample.name(), properties(free, "edge")));
        return table;
    }

    /** The two columns with the ids of an edge's ends, or none. */
    List<Column> ends() {
        // A flight that tickets refer to must be a vertex, although it leads from one airport to another.
        if (namedId() != null && isAmong(context.foreignTypes())) {
            return List.of();
        }
        Column source = endId("START_ID", SOURCES);
        Column target = endId("END_ID", TARGETS);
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
        return List.of();
    }

    private boolean isAmong(Set<String> types) {
        return types.stream().anyMatch(type -> Words.isSameKind(type, sample.name()));
    }

    static boolean isNamedAsEnd(Column column) {
        return column.isNamed(Set.copyOf(SOURCES)) || column.isNamed(Set.copyOf(TARGETS));
    }

    private @Nullable Column endId(String role, List<String> endWords) {
        return first(
                column -> column.hasRole(role),
                column -> column.couldHoldIds()
                        && (column.isMarked() || !column.isNamed(BOUNDS))
                        && rest(column, endWords)
                                .filter(rest -> rest.isEmpty() || rest.equals("ref") || IDS.contains(rest))
                                .isPresent());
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
    static @Nullable String referredType(Column column) {
        List<String> words = new ArrayList<>(column.words());
        words.removeAll(SOURCES);
        words.removeAll(TARGETS);
        boolean refers =
                column.couldHoldIds() && words.size() > 1 && words.getLast().equals("id");
        return refers ? String.join("_", words.subList(0, words.size() - 1)) : null;
    }

    private Node end(Column id, List<String> endWords) {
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
        boolean namesType = id.heading().role().isEmpty()
                && !IDS.contains(rest(id, endWords).orElse(""));
        return node(id, type, namesType ? referredType(id) : null, properties);
    }

    private @Nullable Column relation(long edgeRows) {
        Column marked = take(column -> column.couldHoldKinds()
                && (column.hasRole("TYPE")
                        || column.name().equals("~label")
                        || column.name().equals("_type")));
        if (marked != null) {
            return marked;
        }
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
        return column.couldHoldIds() && (column.hasRole("ID") || column.isNamed(IDS) || isNamedAfterRows(column));
    }

    /** As {@code order_id} is in {@code orders}, and as the first column of {@code shop_orders_2031} alone may be. */
    private boolean isNamedAfterRows(Column column) {
        String referred = referredType(column);
        if (referred == null || !(column.startsUnique() || column.becameFractions() || sample.hasNestedRows())) {
            return false;
        }
        List<String> types = sample.columns().stream()
                .map(RoleFinder::referredType)
                .filter(Objects::nonNull)
                .toList();
        List<String> mentioned = types.stream()
                .filter(type -> Words.mentions(sample.name(), type))
                .toList();
        return Words.isSameKind(referred, sample.name())
                || (types.size() > 2
                        && types.getFirst().equals(referred)
                        && List.of(referred).containsAll(mentioned)
                        && sample.isUnique(column));
    }

    /** The column whose name says that it holds the rows' ids. */
    @Nullable
    Column namedId() {
        return first(
                column -> column.couldHoldIds() && column.hasRole("ID"),
                column -> isOwnId(column) && column.isNamed(Set.of("id")) && column.filled() == sample.rows(),
                column -> isOwnId(column) && column.isNamed(Set.of("id")),
                this::isOwnId);
    }

    private @Nullable Column ownId() {
        Column named = namedId();
        Predicate<Column> isKey = column -> column.filled() == sample.rows() && sample.isUnique(column);
        return named != null
                ? named
                : first(
                        column -> referredType(column) != null && isKey.test(column),
                        column -> !column.isPandasIndex() && isKey.test(column),
                        isKey);
    }

    Table vertices(@Nullable Column id) {
        table.hasNamedId = id != null && isOwnId(id);
        free.remove(id);
        dropIndex();
        // Only a type that is nested in itself is joined level by level, so nested objects get one type.
        Column type = id == null || sample.hasNestedRows() ? null : typeColumn(id);
        if (type != null && !Labels.hasSeveral(type)) {
            free.remove(type);
        }
        // In APOC's export, this only says that the row is a vertex.
        free.removeIf(column ->
                type != null && column.isNamed(TYPES) && column.kinds().equals(Set.of("node")));
        String idSpace = id == null ? null : id.heading().idSpace();
        table.vertex = node(id, type, idSpace == null ? sample.name() : idSpace, properties(free, "original"));
        if (id != null && !table.hasNamedId) {
            table.notes.add("No column is named as an id. " + id.name() + " is taken, since no value repeats in it.");
        }
        return table;
    }

    private void dropIndex() {
        if (free.removeIf(Column::isPandasIndex)) {
            table.notes.add("The first column only numbers the rows, as pandas does, and is left out.");
        }
    }

    private @Nullable Column typeColumn(Column id) {
        Predicate<Column> fits = column -> column.couldHoldKinds() && column.filled() == id.filled();
        // To other tables, the rows of accounts.csv are accounts, whatever their column "type" says.
        boolean isOneType = isAmong(context.referredTypes());
        return first(
                fits.and(column -> column.hasRole("LABEL") || (column.isFirstItem() && column.isNamed(PERHAPS_TYPES))),
                fits.and(column -> column.isMarked() && (column.isNamed(TYPES) || column.isNamed(PERHAPS_TYPES))),
                fits.and(this::holdsEndTypes),
                fits.and(column -> column.isNamed(Set.of("category")) && id.separator() != null),
                fits.and(column -> !isOneType
                        && id.heading().role().isEmpty()
                        && !column.kinds().equals(Set.of("Feature"))
                        && (column.isNamed(TYPES) || (column.isNamed(PERHAPS_TYPES) && column.repeats()))));
    }

    /** Whether most of its values are types that ends name, or most of those types are among its values. */
    private boolean holdsEndTypes(Column column) {
        long common = column.kinds().stream()
                .map(cell -> Names.loose(Labels.typeOf(cell, column)))
                .distinct()
                .filter(context.endTypes()::contains)
                .count();
        return common * 2 > column.kinds().size()
                || (column.repeats() && common * 2 > context.endTypes().size());
    }

    private Node node(
            @Nullable Column id, @Nullable Column type, @Nullable String fixedType, Map<String, Column> properties) {
        Node node = new Node(id);
        node.properties.putAll(properties);
        if (context.splitsIds() && id != null && id.separator() != null && (type == null || id.hasPrefixesOf(type))) {
            node.separator = id.separator();
        } else if (type != null) {
            node.typeColumn = type;
        } else {
            node.fixedType = fixedType;
        }
        return node;
    }

    /** Gives each column a property name that is neither reserved nor taken. */
    static Map<String, Column> properties(List<Column> columns, String prefixOnClash) {
        FreeNames names = new FreeNames(prefixOnClash.equals("edge") ? List.of("id", "relation") : List.of("id"));
        Map<String, Column> properties = new LinkedHashMap<>();
        for (Column column : columns) {
            String name = column.hasRole("LABEL") || column.name().equals("~label") ? "labels" : column.plainName();
            if (column.filled() > 0 && !column.isFirstItem()) {
                properties.put(names.take(names.isTaken(name) ? prefixOnClash + "_" + name : name), column);
            }
        }
        return properties;
    }

    /** The first free column that passes the first test, or else the second, and so on. */
    @SafeVarargs
    private @Nullable Column first(Predicate<Column>... tests) {
        for (Predicate<Column> test : tests) {
            Optional<Column> found = free.stream().filter(test).findFirst();
            if (found.isPresent()) {
                return found.get();
            }
        }
        return null;
    }

    private @Nullable Column take(Predicate<Column> wanted) {
        Column found = first(wanted);
        free.remove(found);
        return found;
    }
}
