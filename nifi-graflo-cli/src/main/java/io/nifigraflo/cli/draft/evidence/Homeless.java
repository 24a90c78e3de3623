package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ids of things that have no table, such as the buyers in a table of sales, and the columns that describe them. */
public final class Homeless {
    private static final double SHARED_VALUES = 0.3;

    /** Fewer values are more likely months or grades than things. */
    private static final int MANY = 20;

    /** Each is compared with every column. */
    private static final int MAX_IDS = 30;

    private final Map<Column, List<Column>> describing = new LinkedHashMap<>();
    private final Map<Column, Column> owners = new HashMap<>();

    public Homeless(List<Profile> tables, Keys keys, References references, Set<Column> doubted) {
        boolean isAlone = tables.stream().filter(table -> !table.isNested()).count() == 1;
        for (Profile table : tables) {
            List<Column> own = keys.of(table).stream().map(Key::column).toList();
            List<Column> ids = ids(
                    table,
                    table.columns().stream()
                            .filter(id -> table.variety(id) < 1
                                    && !own.contains(id)
                                    && !doubted.contains(id)
                                    && references.of(table, id).isEmpty())
                            .filter(id -> Naming.referredType(id) != null
                                    || (isAlone && !table.isNested() && couldNameThings(table, id)))
                            .limit(MAX_IDS)
                            .toList());
            ids.forEach(id -> describing.put(id, new ArrayList<>()));
            for (Column column : table.columns()) {
                Optional<Reference> reference = references.of(table, column);
                boolean refers = ids.contains(column) || Naming.referredType(column) != null || reference.isPresent();
                (refers ? Optional.<Column>empty() : byName(table, ids, column))
                        // A team that is part of its table's key may have other values in each season.
                        .filter(id ->
                                keys.namedId(table) != null || Naming.ofOwnId(table, id) != Naming.Clue.TABLE_NAME)
                        .or(() -> byValues(table, ids, column))
                        .filter(id -> column.isScalar()
                                && reference.stream()
                                        .allMatch(one -> one.columns().size() == 1))
                        .ifPresent(id -> {
                            owners.put(column, id);
                            describing(id).add(column);
                        });
            }
        }
    }

    private static boolean couldNameThings(Profile table, Column column) {
        return column.couldHoldIds()
                && column.filled() == table.count()
                && Naming.seemsIds(column)
                && !Naming.isEnd(column)
                && !column.unnumberedWords().isEmpty()
                && column.sample().estimate() >= MANY
                && table.variety(column) < 0.5;
    }

    /**
     * Those that are named as ids, those that decide other columns and are no second name of another, and those that
     * draw on the same values, as a payment's sender and receiver do.
     */
    private static List<Column> ids(Profile table, List<Column> candidates) {
        table.dependencies().find(candidates);
        List<Column> ids = new ArrayList<>(candidates.stream()
                .filter(id -> Naming.referredType(id) != null)
                .filter(id -> id.sample().estimate() >= MANY
                        || table.columns().stream()
                                .anyMatch(column -> Naming.referredType(column) == null
                                        && byName(table, List.of(id), column).isPresent()))
                .toList());
        for (Column id : candidates) {
            boolean isSecondName = byName(table, ids, id).isPresent()
                    || ids.stream()
                            .anyMatch(other -> table.determines(other, id)
                                    && other.sample().estimate() * References.MOST
                                            <= id.sample().estimate());
            boolean hasPeer = !id.holdsNumbers()
                    && candidates.stream()
                            .anyMatch(other -> share(id, other) && table.agreement(id, other) < SHARED_VALUES);
            if (Naming.referredType(id) == null
                    && !isSecondName
                    && (hasPeer || !table.dependencies().on(id).isEmpty())) {
                ids.add(id);
            }
        }
        return ids;
    }

    /** Where the names agree, as {@code buyer_name} does with {@code buyer_id}, the odd row may differ. */
    private static Optional<Column> byName(Profile table, List<Column> ids, Column column) {
        return ids.stream()
                .filter(id -> !id.equals(column) && column.words().containsAll(Naming.subjectWords(id)))
                .max(Comparator.comparing(id -> Naming.subjectWords(id).size()))
                .filter(id -> table.determines(id, column));
    }

    /** A buyer's town is the same in each of an order's lines too, so it goes to the id with the fewest values. */
    private static Optional<Column> byValues(Profile table, List<Column> ids, Column column) {
        return ids.stream()
                .filter(id -> table.dependencies().on(id).contains(column))
                .filter(id -> !ids.contains(column)
                        || id.sample().estimate() > column.sample().estimate())
                .min(Comparator.comparing(id -> id.sample().estimate()));
    }

    public boolean contains(Column column) {
        return describing.containsKey(column);
    }

    public List<Column> describing(Column id) {
        return describing.getOrDefault(id, List.of());
    }

    /** Whether it says something of such a thing, and not of its row. */
    public boolean describes(Column column) {
        return owners.containsKey(column);
    }

    /** What its things are called. Columns with the same things, as {@code winner_id} and {@code loser_id}, have one type. */
    public String type(Column id) {
        List<String> names = Stream.concat(describing.keySet().stream(), Stream.of(id))
                .filter(other -> other.equals(id) || haveSameThings(id, other))
                .map(other -> Objects.requireNonNullElse(
                        Naming.referredType(other),
                        String.join("_", Naming.subjectWords(other)).replaceFirst("_name$", "")))
                .distinct()
                .toList();
        List<String> common = new ArrayList<>(List.of(names.getFirst().split("_", -1)));
        common.removeIf(word -> names.stream()
                                .filter(name -> List.of(name.split("_", -1)).contains(word))
                                .count()
                        * 2
                <= names.size());
        return common.isEmpty() ? String.join("_or_", names) : String.join("_", common);
    }

    /** Numbers are shared by chance, unless the names end alike, or the texts that go with them are shared too. */
    private boolean haveSameThings(Column one, Column other) {
        return share(one, other)
                && (!one.holdsNumbers()
                        || Naming.subjectWords(one)
                                .getLast()
                                .equals(Naming.subjectWords(other).getLast())
                        || names(one).anyMatch(name -> names(other).anyMatch(second -> share(name, second))));
    }

    private Stream<Column> names(Column id) {
        return describing(id).stream().filter(column -> column.namesMostOf(id));
    }

    private static boolean share(Column one, Column other) {
        return one.sample().overlap(other.sample()) >= SHARED_VALUES;
    }
}
