package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.evidence.Reference;
import io.nifigraflo.cli.draft.evidence.References;
import io.nifigraflo.cli.draft.plan.Field;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Labels;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.profile.ValueSample;
import io.nifigraflo.cli.draft.source.Words;
import io.nifigraflo.cli.write.FreeNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The vertices that tables describe. One thing is one type, in however many tables it occurs. */
final class Things {
    private final Map<Profile, Thing> things = new LinkedHashMap<>();
    private final FreeNames typeNames = new FreeNames(List.of());
    private final References references;
    private final Set<Profile> tables;
    private final boolean splitsIds;

    /**
     * @param id empty for a blank vertex
     * @param extended the table to whose vertices these rows only add properties
     */
    record Thing(
            Profile table,
            List<Column> id,
            @Nullable Column typeColumn,
            Node node,
            @Nullable Profile extended) {
        boolean hasOneId() {
            return id.size() == 1;
        }

        /** Whether the field differs among the rows of one id. */
        boolean varies(String field) {
            Column column = table.column(field);
            Column own = id.getFirst();
            // Copies of a thing with an id may leave fields out. Beside a mere name, such a field is seldom the
            // thing's.
            return column != null
                    && (!table.determines(own, column)
                            || (Naming.isNamed(own, Set.of("name"))
                                    && column.filled() < table.count()
                                    && !table.dependencies().on(own).contains(column)));
        }

        Optional<String> fixedType() {
            return node.typing instanceof Typing.Fixed(String type) ? Optional.of(type) : Optional.empty();
        }
    }

    /** @param ids for each table of vertices, the files before their nested objects */
    Things(Map<Profile, List<Column>> ids, References references, TypeColumns typeColumns) {
        this.references = references;
        this.tables = ids.keySet();
        Map<Profile, Column> types = new HashMap<>();
        ids.forEach((table, id) -> {
            // Only a type that is nested in itself is joined level by level, so nested objects get one type.
            if (id.size() == 1 && !table.isNested() && table.recursion() == null) {
                types.computeIfAbsent(
                        table, unused -> typeColumns.ofVertices(table, id.getFirst(), isOneType(table, id.getFirst())));
            }
        });
        // If one file's prefixes are not its types, edges elsewhere refer to those ids as a whole too.
        splitsIds = types.entrySet().stream().noneMatch(type -> {
            Column id = ids.getOrDefault(type.getKey(), List.of()).getFirst();
            return id.typeSeparator() != null && !TypeColumns.arePrefixes(type.getValue(), id);
        });
        ids.keySet().stream()
                .sorted(Comparator.comparing(
                        table -> table.isNested() ? 2 : extension(table, ids).isPresent() ? 1 : 0))
                .forEach(table -> add(
                        table,
                        ids.getOrDefault(table, List.of()),
                        types.get(table),
                        extension(table, ids).orElse(null)));
    }

    private boolean isOneType(Profile table, Column id) {
        return !Naming.isPlainId(id)
                || references.to(table).stream()
                        .anyMatch(one -> one.clue() != Naming.Clue.NONE
                                || !one.key().column().equals(id))
                || references.of(table).stream()
                        .anyMatch(one -> one.target().equals(table)
                                ? !one.key().column().equals(id)
                                : one.clue() != Naming.Clue.NONE);
    }

    /** The table that has a row for each of this one's, under the same id. */
    private Optional<Profile> extension(Profile table, Map<Profile, List<Column>> ids) {
        return references.of(table).stream()
                .filter(one -> one.columns().equals(ids.get(table))
                        && one.key().columns().equals(ids.get(one.target())))
                .filter(one -> !table.isNested()
                        && table.count() >= Roles.ENOUGH_ROWS
                        && references.to(table).isEmpty())
                .map(Reference::target)
                .filter(target -> !target.isNested())
                .findFirst();
    }

    private void add(Profile table, List<Column> id, @Nullable Column typeColumn, @Nullable Profile extended) {
        Optional<Thing> same = (table.isNested()
                        ? things.values().stream()
                                .filter(other -> other.fixedType().isPresent() && areTheSame(other, table, id))
                                .findFirst()
                        : Optional.ofNullable(things.get(extended)))
                .filter(other -> other.fixedType().isPresent());
        Typing typing = same.map(other -> other.node().typing).orElseGet(() -> typing(table, id, typeColumn));
        Map<String, Field> identity = new LinkedHashMap<>();
        List<String> names = same.map(other -> List.copyOf(other.node().identity.keySet()))
                .orElseGet(() -> id.size() == 1
                        ? List.of("id")
                        : List.copyOf(
                                Columns.asProperties(id, List.of(), "other").keySet()));
        for (int i = 0; i < id.size(); i++) {
            identity.put(names.get(i), Columns.asId(id.get(i), id.get(i), List.of()));
        }
        Node node = new Node(Node.Role.OWN, typing, identity);
        same.ifPresent(other -> {
            node.shareItsType();
            if (other.table().isNested()) {
                other.node().shareItsType();
            }
        });
        same.filter(other -> !Words.isSameKind(other.table().name(), table.name()))
                .flatMap(Thing::fixedType)
                .ifPresent(
                        type -> node.notes.add("A guess: these are " + type + " too, since they have ids in common."));
        Profile base = same.isPresent() ? extended : null;
        things.put(table, new Thing(table, id, typing instanceof Typing.InField ? typeColumn : null, node, base));
    }

    private Typing typing(Profile table, List<Column> id, @Nullable Column typeColumn) {
        String separator =
                id.size() == 1 && !table.isNested() && table.recursion() == null ? typeSeparator(id.getFirst()) : null;
        if (separator != null) {
            return new Typing.Prefix(separator);
        }
        if (typeColumn != null
                && typeColumn.kinds().size() == 1
                && !Naming.isMarked(typeColumn)
                && Naming.isPlainId(id.getFirst())
                && typeColumn.name().equalsIgnoreCase("type")) {
            return new Typing.Fixed(typeColumn.kinds().iterator().next());
        }
        if (typeColumn != null) {
            return new Typing.InField(typeColumn.name(), Labels.typeMap(typeColumn));
        }
        String space = id.isEmpty() ? null : id.getFirst().heading().idSpace();
        return new Typing.Fixed(Optional.ofNullable(space)
                .or(() -> describedElsewhere(table, id))
                .orElseGet(() -> typeNames.take(table.name())));
    }

    /** The {@code order} of a table of returns, if its {@code order_id} is among many more in a table of order lines. */
    private Optional<String> describedElsewhere(Profile table, List<Column> id) {
        return id.stream()
                .filter(own -> id.size() == 1
                        && references.to(table).isEmpty()
                        && references.of(table, own).isEmpty())
                .filter(own -> !table.isNested()
                        && tables.stream()
                                .filter(other -> !other.equals(table))
                                .flatMap(other -> Stream.ofNullable(other.column(own.name()))
                                        .filter(column -> other.variety(column) < 1))
                                .anyMatch(column -> column.sample().overlap(own.sample()) >= References.MOST))
                .map(Naming::referredType)
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** What separates type and id in a column, if it holds both. */
    @Nullable
    String typeSeparator(Column id) {
        boolean isOfAGraph = Naming.isPlainId(id) || Naming.isEnd(id);
        return splitsIds && isOfAGraph ? id.typeSeparator() : null;
    }

    /** Whether nested objects are things that are known already: by their name, or by ids that are no accident. */
    private boolean areTheSame(Thing known, Profile objects, List<Column> id) {
        if (id.isEmpty() || !known.hasOneId()) {
            return false;
        }
        Column own = id.getFirst();
        Column other = known.id().getFirst();
        return Words.isSameKind(known.table().name(), objects.name())
                || references
                        .of(objects, own)
                        .filter(one -> one.key().column().equals(other))
                        .isPresent()
                || (own.sample().overlap(other.sample()) > 0
                        && (!own.holdsNumbers()
                                || names(objects, own)
                                        .anyMatch(one ->
                                                names(known.table(), other).anyMatch(two -> one.overlap(two) > 0))));
    }

    private static Stream<ValueSample> names(Profile table, Column id) {
        return table.columns().stream().filter(column -> column.namesMostOf(id)).map(Column::sample);
    }

    /** A type for ids that no table has: another table's, if that has this name and ids of their sort. */
    Typing named(String name, Profile asking, Column ids) {
        return things.values().stream()
                .filter(thing -> thing.hasOneId() && !thing.table().equals(asking))
                .filter(thing -> thing.id().getFirst().holdsNumbers() == ids.holdsNumbers())
                .flatMap(thing -> thing.fixedType().stream())
                .filter(type -> Words.isSameKind(type, name))
                .findFirst()
                .map(Typing.Fixed::new)
                .orElseGet(() -> new Typing.Fixed(typeNames.isTaken(name) ? name + "_item" : name));
    }

    @Nullable
    Thing of(Profile table) {
        return things.get(table);
    }

    Collection<Thing> all() {
        return things.values();
    }

    /**
     * Adds what may be wrong with the types.
     *
     * @param isAGraph whether the files are lists of vertices and edges, where a column of types is to be expected
     */
    void doubt(Doubts doubts, boolean isAGraph) {
        List<Thing> earlier = new ArrayList<>();
        for (Thing thing : things.values()) {
            Profile table = thing.table();
            Column type = thing.typeColumn();
            if (type != null && type.kinds().size() > 1 && !Naming.isMarked(type) && !isAGraph) {
                doubts.add(Doubts.Sort.TYPE_BY_NAME, table, type);
            }
            if (thing.hasOneId()
                    && !table.isNested()
                    && table.repeatsOnlyLater(thing.id().getFirst())) {
                doubts.add(Doubts.Sort.REPEATED_ID, table, thing.id().getFirst());
            }
            earlier.stream()
                    .filter(other -> other.fixedType().isPresent()
                            && !other.node().typing.equals(thing.node().typing))
                    .filter(other -> Reshaping.haveTheSameColumns(other.table(), table))
                    .limit(1)
                    .forEach(
                            other -> doubts.add(Doubts.Sort.ALIKE, other.table().name() + " and " + table.name()));
            earlier.add(thing);
        }
    }

    /** A vertex for each of these objects, which have no id but join several others. */
    Thing blank(Profile objects) {
        add(objects, List.of(), null, null);
        return Objects.requireNonNull(things.get(objects));
    }
}
