package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Homeless;
import io.nifigraflo.cli.draft.evidence.Inclusions;
import io.nifigraflo.cli.draft.evidence.Key;
import io.nifigraflo.cli.draft.evidence.Keys;
import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.evidence.Reference;
import io.nifigraflo.cli.draft.evidence.References;
import io.nifigraflo.cli.draft.plan.DraftPlan;
import io.nifigraflo.cli.draft.plan.Field;
import io.nifigraflo.cli.draft.plan.Link;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Labels;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One reading of the tables: from their keys and references, what each row gives. */
public final class Reading {
    /** Lists that share more of their names hold one sort of thing. */
    private static final double SOME_NAMES = 0.03;

    private static final double RECURRING_NAMES = 0.1;

    private final Set<Column> doubted;
    private final Keys keys;
    private final References references;
    private final Homeless homeless;
    private final Map<Profile, Roles> roles = new LinkedHashMap<>();
    private final Map<Profile, List<Column>> edgeTables = new LinkedHashMap<>();
    private final TypeColumns typeColumns;
    private final Things things;
    private final EdgeColumns ends;
    private final Doubts doubts = new Doubts();

    /** The columns that the table at hand has taken for more than properties. */
    private final List<Column> choices = new ArrayList<>();

    private Reading(List<Profile> files, Inclusions inclusions, Set<Column> doubted) {
        List<Profile> tables = files.stream().flatMap(Profile::withNested).toList();
        this.doubted = doubted;
        keys = new Keys(tables, doubted);
        references = new References(tables, keys, inclusions, doubted);
        homeless = new Homeless(tables, keys, references, doubted);
        Map<Profile, List<Column>> ids = new LinkedHashMap<>();
        for (Profile table : tables) {
            Roles role = new Roles(table, keys, references, homeless);
            roles.put(table, role);
            List<Column> pair = role.ends();
            if (!pair.isEmpty()) {
                edgeTables.put(table, pair);
            } else if (!table.isNested() || keys.namedId(table) != null) {
                ids.put(table, role.id());
            }
        }
        ids.forEach((table, id) -> inclusions.probe(
                table,
                id.stream()
                        .map(column -> new Key(table, column))
                        .filter(key -> id.size() == 1)
                        .toList()));
        typeColumns = new TypeColumns(edgeTables, doubted);
        things = new Things(ids, references, typeColumns);
        ends = new EdgeColumns(things, references, inclusions, homeless, doubts);
    }

    /** @param doubted columns that are to be plain properties, whatever they seem */
    public static DraftPlan of(List<Profile> files, Inclusions inclusions, Set<Column> doubted) {
        Reading reading = new Reading(files, inclusions, doubted);
        reading.things.all().forEach(reading::addProperties);
        List<DraftPlan.Table> tables = files.stream().map(reading::table).toList();
        reading.things.doubt(reading.doubts, reading.keys.isAGraph());
        return new DraftPlan(tables, reading.doubts.sentences());
    }

    private DraftPlan.Table table(Profile table) {
        choices.clear();
        List<Column> pair = edgeTables.get(table);
        if (pair != null) {
            Node source = edge(table, pair);
            List<Column> key = pair.stream()
                    .flatMap(end -> columnsOf(table, end).stream())
                    .distinct()
                    .toList();
            return new DraftPlan.Table(
                    table, source, names(table.varietyInHead(key) == 1 ? key : List.of()), false, List.copyOf(choices));
        }
        Things.Thing thing = Objects.requireNonNull(things.of(table));
        if (!thing.id().isEmpty() && keys.namedId(table) == null && table.isUnique(thing.id())) {
            thing.node()
                    .notes
                    .add("No column is named as an id. No two rows have the same "
                            + String.join(" and ", names(thing.id())) + ".");
        }
        addLinks(thing);
        addListedNames(thing);
        return new DraftPlan.Table(
                table, thing.node(), names(thing.id()), thing.extended() != null, List.copyOf(choices));
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    private List<Column> columnsOf(Profile table, Column end) {
        return references.of(table, end).map(Reference::columns).orElse(List.of(end));
    }

    private void addProperties(Things.Thing thing) {
        Column type = thing.typeColumn();
        List<Column> columns = new ArrayList<>(Columns.without(thing.table(), thing.id()));
        columns.removeIf(column -> column.name().equals(thing.table().recursion())
                || (type != null
                        && (column.equals(type) ? !Labels.hasSeveral(type) : TypeColumns.saysOnlySort(column))));
        List<String> taken = new ArrayList<>(thing.node().identity.keySet());
        taken.add("id");
        Profile base = thing.extended();
        Stream.ofNullable(base)
                .flatMap(table -> table.columns().stream())
                .forEach(column -> taken.add(column.plainName()));
        Map<String, Field> properties = thing.node().properties;
        properties.putAll(Columns.asProperties(
                columns, taken, base == null ? "original" : thing.table().name()));
        if (type != null && Labels.hasSeveral(type)) {
            properties.replaceAll((name, field) -> field.name().equals(type.name())
                    ? new Field(type.name(), false, false, List.of(), Labels.separator(type))
                    : field);
            thing.node().notes.add("Of several labels, one is the type. All are kept in a list.");
        }
    }

    private void addLinks(Things.Thing thing) {
        Profile table = thing.table();
        Node node = thing.node();
        if (references.to(table).isEmpty()) {
            choices.addAll(thing.id());
        }
        Stream.ofNullable(thing.typeColumn()).forEach(choices::add);
        Set<Column> used = new HashSet<>();
        for (Column column : isFromGraphDatabase(thing) ? List.<Column>of() : table.columns()) {
            boolean isOwnId = thing.id().equals(List.of(column)) && (table.isNested() || thing.extended() != null);
            if (!isOwnId && !column.equals(thing.typeColumn()) && !homeless.describes(column)) {
                node.links.addAll(links(table, column, thing.id(), used, node.notes));
            }
        }
        // A key by which others find the vertex stays its property.
        references.to(table).forEach(reference -> used.removeAll(reference.key().columns()));
        node.properties.values().removeIf(field -> names(List.copyOf(used)).contains(field.name()));
        String recursion = table.recursion();
        if (recursion != null) {
            node.links.add(new Link(List.of(recursion), node, Words.relation(recursion, node.types()), Map.of()));
        }
    }

    /** Names that recur in lists are things, as actors are in films.  */
    private void addListedNames(Things.Thing thing) {
        if (isFromGraphDatabase(thing) || keys.isAGraph()) {
            return;
        }

        boolean isAlone = thing.node().links.isEmpty()
                && roles.keySet().stream().filter(table -> !table.isNested()).count() == 1;
        List<Column> lists = thing.table().columns().stream()
                .filter(column -> !doubted.contains(column)
                        && references.of(thing.table(), column).isEmpty())
                .filter(column -> thing.node().properties.containsValue(new Field(column.name())))
                .map(column -> Objects.requireNonNullElse(column.items(), column))
                .filter(list -> list.hasListsOfAnyLength() && list.couldHoldReferences() && list.itemWrapper() == null)
                .filter(list -> isAlone || list.hasPlainLists())
                .filter(list -> !list.holdsNumbers()
                        && list.sample().estimate() >= Roles.ENOUGH_ROWS
                        && list.sample().recurring() > RECURRING_NAMES)
                .toList();
        for (Column list : lists) {
            String type = lists.stream()
                    .filter(other -> other.sample().overlap(list.sample()) > SOME_NAMES)
                    .map(Column::plainName)
                    .collect(Collectors.joining("_or_"));
            Node end = new Node(
                    Node.Role.END,
                    things.named(type, thing.table(), list),
                    Map.of("id", Columns.asId(list, list, List.of())));
            end.notes.add("A guess: the names in " + list.name() + " are things, since they recur.");
            thing.node().links.add(new Link(List.of(), end, Words.relation(list.plainName(), List.of(type)), Map.of()));
            thing.node().properties.values().removeIf(field -> field.name().equals(list.name()));
        }
    }

    /** Such an export lists all its edges, so a property that looks like a reference is only a property. */
    private static boolean isFromGraphDatabase(Things.Thing thing) {
        Column type = thing.typeColumn();
        return thing.id().stream()
                        .anyMatch(id -> Naming.hasRole(id, "ID") || id.name().equals("~id"))
                || (type != null && type.name().matches("_labels|labels\\.0"));
    }

    /**
     * The edges that one column gives.
     *
     * @param used gets the columns whose values these hold in full
     */
    private List<Link> links(Profile table, Column column, List<Column> id, Set<Column> used, List<String> notes) {
        if (doubted.contains(column)) {
            return List.of();
        }
        Profile objects = table.nestedIn(column);
        Column items = column.items();
        List<Link> links = objects != null
                ? nested(column, objects, used)
                : reference(table, column, used).stream().toList();
        if (!links.isEmpty()) {
            choices.add(column);
        } else if (objects != null) {
            notes.add("No id tells the objects in " + column.name() + " apart, so they are stored as they are.");
            if (column.holdsLists() && objects.columns().size() > 1) {
                doubts.add(Doubts.Sort.STORED_LIST, table, column);
            }
        } else if (items != null && items.holdsObjects() && items.hasPlainLists()) {
            doubts.add(Doubts.Sort.STORED_LIST, table, column);
        } else if (!id.contains(column)) {
            suspect(table, column, notes);
        }
        return links;
    }

    private void suspect(Profile table, Column column, List<String> notes) {
        List<Reference> suspected = references.suspected(table, column);
        List<String> names =
                suspected.stream().map(one -> one.target().name()).distinct().toList();
        String targets = names.size() > 2 ? "one of " + names.size() + " tables" : String.join(" or ", names);
        if (!suspected.isEmpty()) {
            notes.add(column.name()
                    + (suspected.stream().allMatch(one -> one.share() < References.MOST)
                            ? " gives no edge, since too many of its values are not in " + targets + "."
                            : " may be a reference to " + targets + ", but too little says so."));
            doubts.add(Doubts.Sort.UNPLACED, table, column, targets);
        }
    }

    private Optional<Link> reference(Profile table, Column column, Set<Column> used) {
        for (Reference reference : references.of(table)) {
            Optional<Node> end =
                    reference.column().name().equals(column.name()) ? ends.of(reference) : Optional.empty();
            if (end.isPresent()) {
                // A value that is looked up in vain would be lost.
                if (reference.share() == 1 || end.get().role == Node.Role.END) {
                    reference.columns().forEach(part -> used.add(table.column(part.name())));
                }
                String target = reference.target().name();
                String relation =
                        Words.relation(reference.columns().size() == 1 ? column.plainName() : target, List.of(target));
                return Optional.of(new Link(
                        column.itemWrapper() == null ? List.of() : List.of(column.name()),
                        end.get(),
                        relation,
                        Map.of()));
            }
        }
        boolean recurs = homeless.contains(column)
                && table.variety(column) < References.MOST
                && references.suspected(table, column).stream()
                        .allMatch(one -> one.target().equals(table));
        if (homeless.describing(column).isEmpty() && !recurs) {
            return Optional.empty();
        }
        String type = homeless.type(column);
        Node end = described(ends.named(table, column, type), table, column, homeless.describing(column), used);
        return Optional.of(new Link(List.of(), end, Words.relation(column.plainName(), List.of(type)), Map.of()));
    }

    /** Gives an end the columns that describe it: as its edges, or named without the words of its own column. */
    private Node described(Node end, Profile table, Column id, List<Column> describing, Set<Column> used) {
        used.add(id);
        for (Column column :
                describing.stream().filter(column -> !used.contains(column)).toList()) {
            List<Link> links =
                    homeless.describes(column) ? links(table, column, List.of(), used, end.notes) : List.of();
            end.links.addAll(links);
            List<String> words = new ArrayList<>(column.words());
            words.removeAll(Naming.subjectWords(id));
            String name = words.isEmpty() ? "name" : String.join("_", words);
            if (links.isEmpty()
                    && !name.equals("id")
                    && end.properties.putIfAbsent(name, new Field(column.name())) == null) {
                used.add(column);
            }
        }
        return end;
    }

    private List<Link> nested(Column column, Profile objects, Set<Column> used) {
        Things.Thing thing = things.of(objects);
        if (thing == null) {
            Set<Column> inner = new HashSet<>();
            List<Link> links = objects.columns().stream()
                    .filter(field -> !homeless.describes(field))
                    .flatMap(field -> links(objects, field, List.of(), inner, new ArrayList<>()).stream())
                    .toList();
            List<Column> rest = Columns.without(objects, inner);
            boolean isALine = column.holdsLists()
                    && links.size() == 1
                    && inner.stream().anyMatch(one -> one.filled() == objects.count() && !one.holdsLists());
            if (!links.isEmpty() && (isALine || rest.isEmpty())) {
                used.add(column);
            }
            if (!column.holdsLists() || links.size() < 2) {
                // Objects without an id only carry the edges to what they hold.
                return links.stream()
                        .map(link -> carried(link, column, isALine ? rest : List.of(), isALine))
                        .toList();
            }
            thing = things.blank(objects);
            thing.node().properties.putAll(Columns.asProperties(rest, List.of("id"), "original"));
            thing.node().links.addAll(links);
        } else {
            addLinks(thing);
        }
        used.add(column);
        Node node = thing.node();
        List<Column> id = thing.id();
        List<Column> varying = objects.columns().stream()
                .filter(other -> !id.isEmpty()
                        && things.all().stream()
                                .filter(same -> same.table().isNested()
                                        && same.hasOneId()
                                        && same.node().typing.equals(node.typing))
                                .anyMatch(same -> same.varies(other.name())))
                .filter(other ->
                        node.properties.values().removeIf(field -> field.name().equals(other.name())))
                .toList();
        if (!varying.isEmpty()) {
            node.notes.add("What may differ for one " + id.getFirst().name() + " is stored on the edge.");
        }
        return List.of(new Link(
                List.of(column.name()),
                node,
                Words.relation(column.plainName(), node.types()),
                Columns.ofEdge(varying)));
    }

    /** The edges of an order's lines are called after the lines. */
    private static Link carried(Link link, Column column, List<Column> properties, boolean isALine) {
        Link outer = link.within(column.name(), Columns.ofEdge(properties));
        return isALine
                ? new Link(
                        outer.path(),
                        outer.target(),
                        Words.relation(column.plainName(), outer.target().types()),
                        outer.properties())
                : outer;
    }

    private Node edge(Profile table, List<Column> pair) {
        Set<Column> used = new HashSet<>(pair);
        List<Node> nodes = Stream.of(Naming.End.values())
                .map(which -> end(table, pair, which, used))
                .toList();
        Column relation = typeColumns.relation(
                table, Math.max(pair.getFirst().filled(), pair.getLast().filled()));
        if (relation != null && !used.add(relation)) {
            relation = null;
        }
        Stream.ofNullable(relation).forEach(choices::add);
        table.columns().stream().filter(TypeColumns::saysOnlySort).forEach(used::add);
        for (Column column : table.selection() == null ? Columns.without(table, used) : List.<Column>of()) {
            references
                    .of(table, column)
                    .ifPresent(other -> doubts.add(
                            Doubts.Sort.THIRD_END, table, column, other.target().name()));
            suspect(table, column, nodes.getFirst().notes);
        }
        boolean allNameIt =
                relation != null && relation.filled() >= pair.getFirst().filled();
        nodes.getFirst()
                .links
                .addFirst(new Link(
                        List.of(),
                        nodes.getLast(),
                        relation == null ? null : relation.name(),
                        allNameIt ? null : relationOf(table, nodes),
                        Columns.ofEdge(Columns.without(table, used))));
        return nodes.getFirst();
    }

    private Node end(Profile table, List<Column> pair, Naming.End which, Set<Column> used) {
        Column id = which.of(pair);
        Column type = typeColumns.ofEnd(table, which);
        Node end = role(table).namesThings(id)
                ? ends.named(table, id, id.plainName())
                : ends.ofEdge(table, pair, which, type);
        used.addAll(columnsOf(table, id));
        if (role(table).namesThings(id)) {
            suspect(table, id, end.notes);
        }
        if (type == null) {
            return described(end, table, id, homeless.describing(id), used);
        }
        used.add(type);
        choices.add(type);
        // A row that gives its ends' types describes them too. Elsewhere, valid_from is the edge's.
        List<Column> describing = Columns.without(table, used).stream()
                .filter(column -> column.couldHoldIds()
                        && !pair.contains(column)
                        && column.words().containsAll(Naming.subjectWords(id)))
                .toList();
        return described(end, table, id, describing, used);
    }

    /** The file's name, or the {@code knows} of {@code person_knows_person}. */
    private static String relationOf(Profile table, List<Node> ends) {
        List<String> parts = List.of(table.name().split("[_-]", -1));
        boolean namesEnds = parts.size() > 2
                && ends.getFirst().types().stream().anyMatch(type -> Words.isSameKind(type, parts.getFirst()))
                && ends.getLast().types().stream().anyMatch(type -> Words.isSameKind(type, parts.getLast()));
        return namesEnds ? String.join("_", parts.subList(1, parts.size() - 1)) : table.name();
    }

    private Roles role(Profile table) {
        return Objects.requireNonNull(roles.get(table));
    }
}
