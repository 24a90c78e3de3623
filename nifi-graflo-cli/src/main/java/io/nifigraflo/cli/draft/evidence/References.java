package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.cli.draft.source.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which columns refer to which keys. A column does if the key has its values, and that is no accident: either
 * the values would not match by chance, or a name says so too.
 */
public final class References {
    public static final double MOST = 0.9;
    /** What a name that says the table needs. */
    private static final double HALF = 0.5;
    /** An id wins over another key of its table that has up to so much more of the values. */
    private static final double ID_BONUS = 0.1;
    /** Fewer different values could be in another column by chance. */
    private static final int MANY = 10;

    private static final int FEW = 3;
    /** A shorter run of numbers could be months or days. */
    private static final int LONG_RUN = 40;

    /** A key that starts above this was not counted out from 1. */
    private static final int LARGE = 100;

    private final List<Profile> tables;
    private final Inclusions inclusions;
    private final Set<Column> doubted;
    private final Map<Profile, List<Key>> keys = new LinkedHashMap<>();
    private final Map<Profile, List<Reference>> found = new LinkedHashMap<>();
    /** Columns that are unique, but hold another table's ids. */
    private final Set<Column> borrowed = new HashSet<>();

    public References(List<Profile> tables, Keys finder, Inclusions inclusions, Set<Column> doubted) {
        this.tables = tables;
        this.inclusions = inclusions;
        this.doubted = doubted;
        tables.forEach(table -> keys.put(table, finder.of(table)));
        keys.forEach(inclusions::probe);
        List<Column> copies = keys.values().stream()
                .flatMap(List::stream)
                .filter(key -> best(key.table(), key.column()).isPresent())
                .map(Key::column)
                .toList();
        borrowed.addAll(copies);
        tables.forEach(table -> found.put(table, new ArrayList<>(single(table))));
        tables.forEach(this::addNamesakes);
        for (Profile target : tables) {
            if (!target.isNested() && finder.namedId(target) == null) {
                finder.combinations(target).stream()
                        .filter(key -> key.columns().size() > 1
                                && key.columns().stream().noneMatch(column -> target.variety(column) == 1)
                                && key.columns().stream().anyMatch(column -> isOwn(target, column)))
                        .limit(1)
                        .forEach(key -> tables.forEach(table -> addCombined(table, key)));
            }
        }
        for (Profile table : tables) {
            List<String> order = table.columns().stream().map(Column::name).toList();
            of(table)
                    .sort(Comparator.comparing(
                            reference -> order.indexOf(reference.column().name())));
            dropCopies(table);
        }
    }

    /** In the order of their columns. */
    public List<Reference> of(Profile table) {
        return found.getOrDefault(table, List.of());
    }

    public Optional<Reference> of(Profile table, Column column) {
        return of(table).stream()
                .filter(reference -> reference.columns().contains(column))
                .findFirst();
    }

    /** Those from other tables. */
    public List<Reference> to(Profile target) {
        return found.values().stream()
                .flatMap(List::stream)
                .filter(reference ->
                        reference.target().equals(target) && !reference.table().equals(target))
                .toList();
    }

    /** Whether nothing speaks for it but numbers such as every table has, or another table fits as well. */
    public boolean isChancy(Reference reference) {
        Column column = reference.column();
        boolean isUnnamed = !Naming.hasIdSuffix(column) && !Naming.startsLike(column, reference.target());
        return reference.clue().compareTo(Naming.Clue.HINT) <= 0
                && column.holdsNumbers()
                && !Naming.isEnd(column)
                && ((reference.clue() == Naming.Clue.NONE
                                && isUnnamed
                                && column.isScalar()
                                && reference.key().column().countsUp())
                        || comparisons(reference.table(), column).stream()
                                .anyMatch(rival -> !rival.target().equals(reference.target())
                                        && rival.clue() == reference.clue()
                                        && isConfirmed(reference.table(), rival)));
    }

    /** The keys that a column without a reference may refer to all the same. */
    public List<Reference> suspected(Profile table, Column column) {
        List<Reference> all =
                column.couldHoldReferences() && of(table, column).isEmpty() ? comparisons(table, column) : List.of();
        return all.stream()
                .filter(one -> (isFirst(one.key())
                                || (one.share() < MOST
                                        && !one.key().column().holdsNumbers()
                                        && !Naming.areNamesakes(
                                                column, one.key().column())))
                        && isSuspect(one))
                .toList();
    }

    private boolean isSuspect(Reference reference) {
        Column column = reference.column();
        Profile table = reference.table();
        int found = inclusions.of(column, List.of(reference.key())).found();
        if (reference.share() < MOST) {
            return of(table).stream().noneMatch(other -> other.target().equals(reference.target()))
                    && (reference.clue() == Naming.Clue.TABLE_NAME
                            ? found > 0 || Naming.hasIdSuffix(column)
                            : column.isDistinctive()
                                    ? found > 0
                                    : !column.holdsNumbers()
                                            && !reference.key().column().holdsNumbers()
                                            && found >= FEW
                                            && reference.share() >= HALF);
        }
        boolean countsRows = column.countsUp() && table.variety(column) == 1 && table.count() > FEW;
        return !countsRows
                && (Naming.referredType(column) != null || !column.isScalar() || (found >= FEW && spansIt(reference)));
    }

    private List<Reference> single(Profile table) {
        return table.columns().stream()
                .flatMap(column -> best(table, column)
                        .or(() -> Optional.ofNullable(column.items())
                                .filter(unused -> !doubted.contains(column))
                                .flatMap(items -> best(table, items)))
                        .stream())
                .toList();
    }

    /** A column refers to what another table's column of its name does, if it has only such values. */
    private void addNamesakes(Profile table) {
        List<Reference> known = found.values().stream().flatMap(List::stream).toList();
        table.columns().stream()
                .filter(column -> column.couldHoldReferences()
                        && !doubted.contains(column)
                        && of(table, column).isEmpty())
                .flatMap(column -> known.stream()
                        .filter(other -> Naming.areNamesakes(other.column(), column) && isFirst(other.key()))
                        .map(Reference::key)
                        .distinct()
                        .flatMap(key -> comparisons(table, column).stream()
                                .filter(one -> one.key().equals(key)))
                        .filter(one -> one.share() == 1 && !Naming.isPlainId(column))
                        .limit(1))
                .forEach(Objects.requireNonNull(found.get(table))::add);
    }

    private Optional<Reference> best(Profile table, Column column) {
        if (!column.couldHoldReferences()
                || doubted.contains(column)
                || column.name().endsWith(Flattener.FIRST)) {
            return Optional.empty();
        }
        return comparisons(table, column).stream()
                .filter(reference -> isConfirmed(table, reference))
                .max(Comparator.comparing(Reference::clue)
                        .thenComparing(reference -> reference.share() + (isFirst(reference.key()) ? ID_BONUS : 0))
                        .thenComparing(reference -> standing(reference.key()))
                        .thenComparing(
                                reference -> -reference.key().column().sample().estimate()));
    }

    /** With each table's first key, and with the other keys that may have enough of its values. */
    private List<Reference> comparisons(Profile table, Column column) {
        List<Reference> all = new ArrayList<>();
        keys.values().stream().flatMap(List::stream).forEach(key -> {
            if (!isFirst(key) && inclusions.isFarFrom(column, key)) {
                return;
            }
            Inclusions.Inclusion inclusion = inclusions.of(column, List.of(key));
            Naming.Clue clue = Naming.ofReference(table, column, key.table(), key.column());
            if (mayRefer(table, column, key, clue)) {
                all.add(new Reference(table, List.of(column), key, clue, inclusion.share(), inclusion.nullIds()));
            }
        });
        return all;
    }

    private boolean mayRefer(Profile table, Column column, Key key, Naming.Clue clue) {
        if (borrowed.contains(key.column()) && clue != Naming.Clue.TABLE_NAME) {
            return false;
        }
        Key own = new Key(table, column);
        if (key.table().equals(table)) {
            // A value that is mostly its own row's is a second name of that row.
            return !column.name().equals(key.column().name())
                    && !isFirst(own)
                    && table.agreement(column, key.column()) < HALF;
        }
        // Of two keys with the same values, one is their home.
        return !keys.getOrDefault(table, List.of()).contains(own)
                || Comparator.comparing(this::standing)
                                .thenComparing(one -> one.column().sample().estimate())
                                .thenComparing(one -> !one.table().isNested())
                                .thenComparing(one -> -tables.indexOf(one.table()))
                                .compare(key, own)
                        > 0
                || (clue != Naming.Clue.NONE && standing(own) == 0 && !isFirst(own));
    }

    /** How plainly a key is its own table's. */
    private int standing(Key key) {
        Naming.Clue clue = Naming.ofOwnId(key.table(), key.column());
        int byName =
                clue == Naming.Clue.TABLE_NAME || Naming.isPlainId(key.column()) ? 2 : clue == Naming.Clue.HINT ? 1 : 0;
        return key.table().isNested() ? Math.min(byName, 1) : byName;
    }

    private Stream<Key> firstKeys() {
        return keys.values().stream().flatMap(all -> all.stream().limit(1));
    }

    private boolean isFirst(Key key) {
        List<Key> all = keys.getOrDefault(key.table(), List.of());
        return !all.isEmpty() && all.getFirst().equals(key);
    }

    private boolean isConfirmed(Profile table, Reference reference) {
        Column column = reference.column();
        Key key = reference.key();
        boolean areNumbers = column.holdsNumbers() || key.column().holdsNumbers();
        if (reference.share() < shareNeeded(reference, areNumbers) || contradicts(table, column, key)) {
            return false;
        }
        if (key.column().countsUp() && !isFirst(key) && Naming.isEnd(column)) {
            // Edges may name their ends by place, if no id has those numbers.
            return firstKeys().allMatch(id -> inclusions.of(column, List.of(id)).share() < HALF);
        }
        if (key.column().holdsNumbers() && !isFirst(key) && !Naming.hasIdSuffix(key.column())) {
            // It is a measure, and unique by chance.
            return false;
        }
        return reference.clue() != Naming.Clue.NONE
                || (areNumbers ? areTellingNumbers(reference) : areTellingTexts(table, column, key));
    }

    private double shareNeeded(Reference reference, boolean areNumbers) {
        boolean isPlain = reference.clue().compareTo(Naming.Clue.KEY_NAME) >= 0
                || (!areNumbers
                        && inclusions
                                        .of(reference.column(), List.of(reference.key()))
                                        .found()
                                >= 2 * MANY
                        && !namesAnother(reference.column(), reference.target()));
        return isPlain && isFirst(reference.key()) ? HALF : MOST;
    }

    /** Two lists of codes may well overlap, so a part of the values is too little against such a name. */
    private boolean namesAnother(Column column, Profile target) {
        return column.words().stream()
                .limit(1)
                .anyMatch(word -> !Words.isSameKind(word, target.name())
                        && tables.stream().anyMatch(other -> Words.isSameKind(word, other.name())));
    }

    /** Whether both tables number their own rows: under the same id, they differ in the columns that they share. */
    private boolean contradicts(Profile table, Column id, Key key) {
        Profile target = key.table();
        List<Column> shared = table.columns().stream()
                .filter(column -> !column.equals(id) && column.isScalar() && column.filled() == table.count())
                .filter(column -> target.column(column.name()) != null)
                .limit(FEW)
                .toList();
        return shared.size() == FEW
                && !table.isNested()
                && id.countsUp()
                && isFirst(new Key(table, id))
                && shared.stream()
                        .allMatch(column -> inclusions.share(
                                        table,
                                        List.of(id, column),
                                        new Key(
                                                target,
                                                List.of(
                                                        key.column(),
                                                        Objects.requireNonNull(target.column(column.name())))))
                                < HALF);
    }

    /** Small numbers are in every table. These are large, fit the key's gaps, or are spread over just its range. */
    private boolean areTellingNumbers(Reference reference) {
        Column column = reference.column();
        Key key = reference.key();
        Profile table = reference.table();
        if (!column.holdsNumbers() || !isFirst(key)) {
            return false;
        }
        Inclusions.Inclusion inclusion = inclusions.of(column, List.of(key));
        boolean fitsGaps =
                inclusion.missingSuccessors() - inclusion.missing() >= 2 * FEW + 3 * Math.sqrt(inclusion.missing());
        boolean isOwnId = isFirst(new Key(table, column)) && table.variety(column) >= MOST;
        boolean areLarge =
                key.column().least() > Math.max(LARGE, key.column().greatest() / 4) && inclusion.found() >= FEW;
        boolean fillsIt = spansIt(reference)
                && !key.table().equals(table)
                && ((inclusion.values() >= 2 * MANY && key.table().count() >= LONG_RUN)
                        || Naming.startsLike(column, key.table()));
        return fitsGaps || (!isOwnId && (areLarge || fillsIt)) || listsOnlyIts(column, key);
    }

    /** Whether the numbers lie as a fair choice of the key's would: from its start to its end. A measure ends anywhere. */
    private static boolean spansIt(Reference reference) {
        Column column = reference.column();
        Column key = reference.key().column();
        double values = column.sample().estimate();
        double range = (double) key.greatest() - key.least();
        double mean = (column.mean() - key.least()) / range;
        boolean hasMost = values > key.sample().estimate() * HALF;
        return reference.share() == 1
                && column.holdsNumbers()
                && key.holdsNumbers()
                && key.greatest() - column.greatest() <= range * (hasMost ? 0.05 : Math.min(0.1, FEW / values))
                && (hasMost || (column.least() - key.least() <= range * 0.1 && mean > 0.25 && mean < 0.75));
    }

    /** Whether the values are too many, or too odd, to lie within the key by chance. */
    private boolean areTellingTexts(Profile table, Column column, Key key) {
        boolean isOwnTable = key.table().equals(table);
        int values = inclusions.of(column, List.of(key)).values();
        if (isOwnTable && !column.isScalar() && listsOwnRow(table, column, key)) {
            return false;
        }
        if (!isFirst(key)) {
            // With the same name, both tables just have such a property, as customers and suppliers have a city.
            // Unless they have just the same values, which the one lists, without an id, and the other repeats.
            boolean listsThem = values >= FEW
                    && values == key.table().count()
                    && table.variety(column) < HALF
                    && keys.getOrDefault(key.table(), List.of()).stream().allMatch(other -> standing(other) == 0);
            return Naming.areNamesakes(column, key.column()) ? listsThem : values >= MANY || column.isDistinctive();
        }
        boolean seemsAReference = Naming.hasIdSuffix(column)
                || Stream.of(Naming.End.values())
                        .anyMatch(end -> end.rest(column).isPresent());
        return column.isDistinctive() || values >= (seemsAReference ? 2 : isOwnTable && column.isScalar() ? MANY : FEW);
    }

    /** Lists of many different whole numbers are seldom anything but ids. */
    private boolean listsOnlyIts(Column list, Key key) {
        return !list.isScalar()
                && list.sample().estimate() >= MANY
                && firstKeys()
                        .filter(other -> inclusions.of(list, List.of(other)).missing() == 0)
                        .toList()
                        .equals(List.of(key));
    }

    /** Such a list is more likely the row's other names. */
    private static boolean listsOwnRow(Profile table, Column list, Key key) {
        int[] rows = {0, 0};
        table.rows().forEach(MANY * MANY, row -> {
            Object own = row.get(key.column().name());
            rows[own != null && Flattener.items(row.get(list.name())).contains(own) ? 1 : 0]++;
        });
        return rows[1] > rows[0];
    }

    /** Whether a part of a combined key is the table's own, and not a reference as all parts of a join table's are. */
    private boolean isOwn(Profile table, Column column) {
        return Naming.ofOwnId(table, column) == Naming.Clue.TABLE_NAME
                || (Naming.referredType(column) == null
                        && of(table, column).isEmpty()
                        && Stream.of(Naming.End.values())
                                .allMatch(end -> end.rest(column).isEmpty()));
    }

    private void addCombined(Profile table, Key key) {
        List<Reference> references = Objects.requireNonNull(found.get(table));
        for (Reference combined : new CombinedReferences(inclusions, doubted).from(table, key)) {
            // What the target itself refers to is reached through it.
            references.removeIf(other -> combined.columns().containsAll(other.columns()));
            references.add(combined);
        }
    }

    /** Drops a reference by a name or code that only repeats what a reference by id says. */
    private void dropCopies(Profile table) {
        List<Reference> references = Objects.requireNonNull(found.get(table));
        for (Reference copy : List.copyOf(references).reversed()) {
            boolean byOtherKey = copy.columns().size() == 1 && copy.column().isScalar() && !isFirst(copy.key());
            if (byOtherKey
                    && references.stream()
                            .filter(other ->
                                    !other.equals(copy) && other.column().isScalar())
                            .filter(other -> other.target().equals(copy.target())
                                    ? !other.key().equals(copy.key())
                                    : table.variety(other.column()) < HALF)
                            .anyMatch(other -> table.determines(other.column(), copy.column()))) {
                references.remove(copy);
            }
        }
    }
}
