package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Homeless;
import io.nifigraflo.cli.draft.evidence.Inclusions;
import io.nifigraflo.cli.draft.evidence.Key;
import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.evidence.Reference;
import io.nifigraflo.cli.draft.evidence.References;
import io.nifigraflo.cli.draft.plan.Field;
import io.nifigraflo.cli.draft.plan.Node;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Labels;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the vertices that a column points at. No type is invented for ids that a table has. */
final class EdgeColumns {
    private final Things things;
    private final References references;
    private final Inclusions inclusions;
    private final Homeless homeless;
    private final Doubts doubts;

    EdgeColumns(Things things, References references, Inclusions inclusions, Homeless homeless, Doubts doubts) {
        this.homeless = homeless;
        this.things = things;
        this.references = references;
        this.inclusions = inclusions;
        this.doubts = doubts;
    }

    /** Nothing if the reference's target has no vertices that could be found so. */
    Optional<Node> of(Reference reference) {
        Things.Thing home = things.of(reference.target());
        if (home == null || home.id().isEmpty()) {
            return Optional.empty();
        }
        boolean byId = reference.key().columns().equals(home.id());
        Map<String, Field> keyFields = byId ? home.node().identity : home.node().properties;
        Map<String, Field> identity = new LinkedHashMap<>();
        for (int i = 0; i < reference.columns().size(); i++) {
            Column key = reference.key().columns().get(i);
            Column part = reference.columns().get(i);
            Field field = part.itemWrapper() == null
                    ? Columns.asId(part, key, reference.nullIds())
                    : new Field(part.itemWrapper());
            keyFields.entrySet().stream()
                    .filter(property -> property.getValue().name().equals(key.name()))
                    .forEach(property -> identity.put(property.getKey(), field));
        }
        if (identity.size() < reference.columns().size()
                || (!byId && home.fixedType().isEmpty())) {
            return Optional.empty();
        }
        Node end = new Node(byId ? Node.Role.END : Node.Role.END_BY_OTHER_KEY, typing(List.of(home)), identity);
        String name = reference.column().name();
        String target = reference.target().name();
        if (reference.clue().compareTo(Naming.Clue.KEY_NAME) < 0) {
            end.notes.add("A guess: " + name + " refers to " + target + ", since its values are there.");
        }
        Column column = reference.column();
        if (references.isChancy(reference)) {
            doubts.add(Doubts.Sort.BY_CHANCE, reference.table(), column, target);
        }
        if (!byId) {
            end.notes.add("If several " + target + " share one "
                    + reference.key().column().name() + ", there is an edge to each.");
        }
        return Optional.of(noteMissing(end, reference.table(), column, target, reference.share()));
    }

    private Node noteMissing(Node end, Profile table, Column column, String target, double share) {
        if (share < 1) {
            end.notes.add("About " + (long) Math.ceil(100 * (1 - share)) + "% of the different values in "
                    + column.name() + " are not in " + target + ".");
            if (end.role == Node.Role.END_BY_OTHER_KEY || end.typing instanceof Typing.LikeThatOf) {
                doubts.add(Doubts.Sort.REFUSED, table, column, target);
            } else if (share < References.MOST) {
                doubts.add(Doubts.Sort.BARE, table, column, target);
            }
        }
        return end;
    }

    private static Typing typing(List<Things.Thing> homes) {
        Typing first = homes.getFirst().node().typing;
        return homes.size() == 1 && !(first instanceof Typing.InField)
                ? first
                : new Typing.LikeThatOf(homes.stream().map(Things.Thing::node).toList());
    }

    private static Node node(Typing typing, Column column, Column key, List<String> nullIds) {
        return new Node(Node.Role.END, typing, Map.of("id", Columns.asId(column, key, nullIds)));
    }

    /** An end whose things have no table. */
    Node named(Profile table, Column column, String type) {
        Node end = node(things.named(type, table, column), column, column, List.of());
        end.notes.add("A guess: " + column.name() + " holds ids of " + type + ", for which there is no table.");
        return end;
    }

    /** One end of the edge that a row is. */
    Node ofEdge(Profile table, List<Column> ends, Naming.End which, @Nullable Column typeColumn) {
        Column column = which.of(ends);
        String separator = things.typeSeparator(column);
        if (separator != null && (typeColumn == null || TypeColumns.arePrefixes(typeColumn, column))) {
            return node(new Typing.Prefix(separator), column, column, List.of());
        }
        if (typeColumn != null) {
            return node(new Typing.InField(typeColumn.name(), Labels.typeMap(typeColumn)), column, column, List.of());
        }
        Column other = which.of(ends.reversed());
        // The ends of a graph's own edges may lie in any file, and are looked for in all.
        return references
                .of(table, column)
                .filter(one ->
                        one.clue() != Naming.Clue.NONE || !one.key().columns().equals(idOf(one.target())))
                .flatMap(this::of)
                .or(() -> byValues(table, column, other, which))
                .orElseGet(() -> unknown(table, column, other));
    }

    private List<Column> idOf(Profile table) {
        Things.Thing thing = things.of(table);
        return thing == null ? List.of() : thing.id();
    }

    private Optional<Node> byValues(Profile table, Column column, Column other, Naming.End which) {
        String space = column.heading().idSpace();
        List<Things.Thing> candidates = things.all().stream()
                .filter(thing -> thing.hasOneId() && thing.extended() == null)
                .filter(thing -> space == null
                        || space.equals(thing.id().getFirst().heading().idSpace()))
                .sorted(Comparator.comparing((Things.Thing thing) -> !isNamedFor(table, which, thing))
                        .thenComparing(
                                thing -> -inclusion(column, List.of(thing)).found())
                        .thenComparing(thing -> thing.table().count()))
                .toList();
        List<Things.Thing> homes = new ArrayList<>();
        for (Things.Thing thing : candidates) {
            int found = inclusion(column, homes).found();
            homes.add(thing);
            // Samples miss the few ids of a rare type, which cannot be there by chance unless they are numbers.
            boolean helps = inclusion(column, homes).found() > found
                    || space != null
                    || (!column.sample().isWhole() && !column.holdsNumbers() && areApart(homes));
            if (!helps) {
                homes.removeLast();
            }
        }
        Inclusions.Inclusion inclusion = inclusion(column, homes);
        if (homes.isEmpty() || (space == null && !isPlausible(table, column, other, homes, inclusion.share()))) {
            return Optional.empty();
        }
        String names = homes.stream().map(thing -> thing.table().name()).collect(Collectors.joining(" or "));
        boolean hasRival = candidates.stream()
                .anyMatch(rival -> !homes.contains(rival)
                        && inclusion(column, List.of(rival)).found() >= inclusion.found());
        if (hasRival && !isNamedFor(table, which, homes.getFirst())) {
            doubts.add(Doubts.Sort.BY_CHANCE, table, column, names);
        }
        Node end = node(typing(homes), column, homes.getFirst().id().getFirst(), inclusion.nullIds());
        return Optional.of(noteMissing(end, table, column, names, inclusion.share()));
    }

    /** Whether the last has ids that are of the first's form, and not among the first's. */
    private static boolean areApart(List<Things.Thing> homes) {
        Column first = homes.getFirst().id().getFirst();
        Column last = homes.getLast().id().getFirst();
        return homes.size() > 1
                && first.name().equals(last.name())
                && !last.holdsNumbers()
                && first.sample().overlap(last.sample()) == 0;
    }

    /** As {@code person} is for the source in {@code person_likes_post}. */
    private static boolean isNamedFor(Profile table, Naming.End which, Things.Thing thing) {
        List<String> words = Words.of(table.name());
        return words.size() > 1
                && Words.isSameKind(which.of(words), thing.table().name());
    }

    /** The users 1 to 600 are not the films 1 to 9,000, although they are among them. */
    private boolean isPlausible(Profile table, Column column, Column other, List<Things.Thing> homes, double share) {
        if (!column.holdsNumbers()) {
            return true;
        }
        if (Naming.referredType(column) == null || Naming.meansOwnKind(column) || haveOneSubject(column, other)) {
            return share >= 0.5;
        }
        return homes.size() == 1 && share == 1 && !column.countsUp() && table.agreement(column, other) == 0;
    }

    private static boolean haveOneSubject(Column one, Column other) {
        return Objects.equals(Naming.referredType(one), Naming.referredType(other));
    }

    private Inclusions.Inclusion inclusion(Column column, List<Things.Thing> homes) {
        return inclusions.of(
                column,
                homes.stream().map(home -> new Key(home.table(), home.id())).toList());
    }

    /** Two ends that draw on the same values are of one type, which is called as they both are. */
    private Node unknown(Profile table, Column column, Column other) {
        String space = column.heading().idSpace();
        String type = Naming.referredType(column) == null && !homeless.contains(column) ? null : homeless.type(column);
        List<String> common = new ArrayList<>(Naming.subjectWords(column));
        common.retainAll(Naming.subjectWords(other));
        boolean areOne = type == null
                || !common.isEmpty()
                || (Naming.meansOwnKind(column) && Naming.meansOwnKind(other))
                || (!column.holdsNumbers() && column.sample().overlap(other.sample()) > 0);
        if (space != null || !areOne || !homeless.describing(column).isEmpty()) {
            String otherType = Naming.meansOwnKind(column) ? Naming.referredType(other) : null;
            return named(
                    table,
                    column,
                    Stream.of(space, otherType, type)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow());
        }
        common.removeIf(word -> word.matches("column|id|name"));
        Node end = node(
                things.named(common.isEmpty() ? "node" : String.join("_", common), table, column),
                column,
                column,
                List.of());
        if (!things.all().isEmpty()) {
            doubts.add(Doubts.Sort.BARE, table, column);
        }
        return end;
    }
}
