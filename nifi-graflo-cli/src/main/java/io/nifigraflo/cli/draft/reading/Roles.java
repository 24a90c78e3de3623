package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Homeless;
import io.nifigraflo.cli.draft.evidence.Key;
import io.nifigraflo.cli.draft.evidence.Keys;
import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.evidence.Reference;
import io.nifigraflo.cli.draft.evidence.References;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Decides whether a table's rows are vertices or edges, and which columns identify them. */
final class Roles {
    /** In fewer rows, a column may well be unique by chance. */
    static final int ENOUGH_ROWS = 10;

    private static final int COLUMNS_PAIRED = 40;
    private static final double SHARED_VALUES = 0.3;

    private final Profile table;
    private final Keys keys;
    private final References references;
    private final Homeless homeless;

    /** Those with one value in each row, to other tables. */
    private final List<Reference> outward;

    Roles(Profile table, Keys keys, References references, Homeless homeless) {
        this.table = table;
        this.keys = keys;
        this.references = references;
        this.homeless = homeless;
        this.outward = references.of(table).stream()
                .filter(reference ->
                        reference.column().isScalar() && !reference.target().equals(table))
                .toList();
    }

    /** The columns that are named as just the source and the target, or none. */
    static List<Column> justEnds(Profile table) {
        List<Column> ends = Stream.of(Naming.End.values())
                .flatMap(end -> table.columns().stream()
                        .filter(end::isJust)
                        .max(Comparator.comparing(Naming::isMarked).thenComparing(Naming::hasIdSuffix))
                        .stream())
                .toList();
        return ends.size() == 2 ? ends : List.of();
    }

    /** The two columns with the ends of the edge that each row is; none if the rows are vertices. */
    List<Column> ends() {
        // A flight that tickets refer to must be a vertex, although it leads from one airport to another.
        if (table.isNested()
                || table.recursion() != null
                || !references.to(table).isEmpty()) {
            return List.of();
        }
        List<Column> named = justEnds(table);
        if (named.isEmpty()) {
            if (isAThing()) {
                return List.of();
            }
            named = pair(this::areNamedEnds);
        }
        if (named.isEmpty()) {
            return joined();
        }
        List<Profile> atEnds = named.stream()
                .flatMap(end -> references.of(table, end).stream())
                .map(Reference::target)
                .toList();
        return outward.stream()
                                .filter(other -> !atEnds.contains(other.target()))
                                .count()
                        > 1
                ? List.of()
                : named;
    }

    /** Whether the rows have an id of their own, or hold other things. A join table may have an id too. */
    private boolean isAThing() {
        if (table.withNested().skip(1).anyMatch(nested -> keys.namedId(nested) != null)) {
            return true;
        }
        Column id = keys.namedId(table);
        if (id != null) {
            boolean onlyJoins = outward.size() == 2
                    && Naming.isPlainId(id)
                    && (table.columns().stream()
                                            .filter(column -> column.type() != Scalar.DATETIME)
                                            .count()
                                    == 3
                            || outward.stream()
                                    .allMatch(one -> Words.mentions(
                                            table.name(), one.target().name())));
            return !onlyJoins;
        }
        Column first = table.columns().getFirst();
        return keys.of(table).contains(new Key(table, first))
                && references.of(table, first).isEmpty()
                && (table.count() >= ENOUGH_ROWS || Naming.referredType(first) == null)
                && (table.isUnique(List.of(first)) || !first.holdsNumbers())
                && pair(this::areAlike).isEmpty();
    }

    /** The two references of a join table. Where no file has an end's type, its name or its like shows it. */
    private List<Column> joined() {
        List<Column> sure = table.columns().stream()
                .filter(column -> !homeless.describes(column))
                .filter(column -> outward.stream().anyMatch(one -> one.column().equals(column))
                        || !homeless.describing(column).isEmpty()
                        || namesThings(column))
                .toList();
        List<Column> alike = pair((one, other) ->
                (sure.size() < 2 || (outward.isEmpty() && !one.holdsNumbers())) && areAlike(one, other));
        List<Column> ends = !alike.isEmpty()
                ? alike
                : Stream.concat(sure.stream(), namedAsReferences())
                        .distinct()
                        .limit(2)
                        .sorted(Comparator.comparing(table.columns()::indexOf))
                        .toList();
        boolean areFilled = ends.stream().allMatch(end -> end.filled() == table.count());
        // Two ids in a wide table, whose pairs mostly repeat, only sort its rows.
        boolean joins =
                sure.size() == 2 || !alike.isEmpty() || table.columns().size() <= 5 || table.varietyInHead(ends) > 0.5;
        return ends.size() == 2
                        && sure.size() <= 2
                        && areFilled
                        && joins
                        && outward.stream().noneMatch(this::isImplied)
                ? ends
                : List.of();
    }

    private Stream<Column> namedAsReferences() {
        return table.columns().stream()
                .filter(column -> Naming.referredType(column) != null || Naming.meansOwnKind(column))
                .filter(column ->
                        column.couldHoldIds() && !keys.isRowNumber(table, column) && !homeless.describes(column))
                .filter(column ->
                        table.variety(column) < 1 || table.count() < ENOUGH_ROWS || Naming.meansOwnKind(column))
                .filter(column ->
                        outward.stream().noneMatch(one -> one.columns().contains(column)));
    }

    /** A finding does not join its visit and its patient, since the visit has that patient already. */
    private boolean isImplied(Reference reference) {
        return outward.stream()
                .filter(other -> !other.target().equals(reference.target()))
                .filter(other -> references.of(other.target()).stream()
                        .anyMatch(next -> next.target().equals(reference.target())))
                .anyMatch(other ->
                        table.variety(other.column()) < 1 && table.determines(other.column(), reference.column()));
    }

    /** Whether it has words that recur, and with the table's one reference is its key: a country and its language. */
    boolean namesThings(Column column) {
        return outward.size() == 1
                && table.columns().indexOf(column) == 1
                && outward.getFirst().columns().equals(table.columns().subList(0, 1))
                && column.couldHoldIds()
                && !Naming.hasIdSuffix(column)
                && Naming.seemsIds(column)
                && table.count() >= ENOUGH_ROWS
                && table.variety(column) < References.MOST
                && table.variety(outward.getFirst().column()) < 1
                && table.varietyInHead(table.columns().subList(0, 2)) > References.MOST
                && pair(this::areAlike).isEmpty();
    }

    /** The best two columns that pass the test: references before others, and ids before names. */
    private List<Column> pair(BiPredicate<Column, Column> test) {
        List<Column> usable = table.columns().stream()
                .filter(column -> column.couldHoldIds() && (column.type() != Scalar.DOUBLE || column.holdsNumbers()))
                .limit(COLUMNS_PAIRED)
                .toList();
        return usable.stream()
                .flatMap(one -> usable.stream()
                        .filter(other -> !other.equals(one) && test.test(one, other))
                        .map(other -> List.of(one, other)))
                .max(Comparator.comparing((List<Column> pair) ->
                                references.of(table, pair.getFirst()).isPresent())
                        .thenComparing(pair -> Naming.hasIdSuffix(pair.getFirst())))
                .orElse(List.of());
    }

    /** As {@code from_airport} and {@code to_airport}, but not {@code valid_from} and {@code valid_to}. */
    private boolean areNamedEnds(Column from, Column to) {
        Optional<String> rest = Naming.End.SOURCE.rest(from);
        return rest.isPresent()
                && rest.equals(Naming.End.TARGET.rest(to))
                && (references.of(table, from).isPresent()
                        || Naming.seemsIds(from)
                        || (areFirst(from, to) && rest.get().isEmpty()));
    }

    /** Whether two columns draw on the same values, as {@code home_team} and {@code away_team} do. */
    private boolean areAlike(Column one, Column other) {
        List<String> words = Naming.subjectWords(one);
        List<String> others = Naming.subjectWords(other);
        boolean areSiblings = words.size() == others.size() && !Collections.disjoint(words, others);
        boolean isEdgeList = areFirst(one, other) && table.columns().size() <= 3;
        return table.columns().indexOf(one) < table.columns().indexOf(other)
                && (Naming.seemsIds(one)
                        ? areSiblings || areFirst(one, other) || table.columns().size() == 3
                        : isEdgeList && one.sample().estimate() > 2 * ENOUGH_ROWS)
                && one.sample().overlap(other.sample()) >= SHARED_VALUES
                && table.agreement(one, other) < SHARED_VALUES
                && (areSiblings || !one.holdsNumbers() || Naming.referredType(one) == null);
    }

    private boolean areFirst(Column one, Column other) {
        return table.columns().subList(0, 2).equals(List.of(one, other));
    }

    /** What identifies a vertex: a named id, else the key that most refer to, else the leftmost. None for a blank one. */
    List<Column> id() {
        Column named = keys.namedId(table);
        if (named != null || table.isNested()) {
            return Stream.ofNullable(named).toList();
        }
        List<Key> referred = Stream.concat(references.to(table).stream(), references.of(table).stream())
                .map(Reference::key)
                .filter(key -> key.table().equals(table))
                .toList();
        return referred.stream()
                .max(Comparator.comparing((Key key) -> table.isUnique(key.columns()))
                        .thenComparing(key -> Collections.frequency(referred, key)))
                .filter(key -> key.column().filled() == table.count())
                .or(() -> keys.combinations(table).stream()
                        .filter(key -> table.isUnique(key.columns()))
                        .findFirst())
                .map(Key::columns)
                .orElse(List.of());
    }
}
