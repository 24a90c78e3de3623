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

    private final Map<Column, List<Column>> describing = new LinkedHashMap<>();
    private final Map<Column, Column> owners = new HashMap<>();

    public Homeless(List<Profile> tables, Keys keys, References references, Set<Column> doubted) {
        for (Profile table : tables) {
            List<Column> own = keys.of(table).stream().map(Key::column).toList();
            List<Column> ids = table.columns().stream()
                    .filter(id -> Naming.referredType(id) != null && table.variety(id) < 1)
                    .filter(id -> !own.contains(id)
                            && !doubted.contains(id)
                            && references.of(table, id).isEmpty())
                    .toList();
            ids.forEach(id -> describing.put(id, new ArrayList<>()));
            for (Column column : table.columns()) {
                boolean refers = Naming.referredType(column) != null
                        || references.of(table, column).isPresent();
                (refers ? Optional.<Column>empty() : byName(table, ids, column))
                        .or(() -> byValues(table, ids, column))
                        .filter(id -> column.isScalar()
                                && references.of(table, column).stream()
                                        .allMatch(one -> one.columns().size() == 1))
                        .ifPresent(id -> {
                            owners.put(column, id);
                            describing(id).add(column);
                        });
            }
        }
    }

    /** Where the names agree, as {@code buyer_name} does with {@code buyer_id}, the odd row may differ. */
    private static Optional<Column> byName(Profile table, List<Column> ids, Column column) {
        return ids.stream()
                .filter(id -> column.words().containsAll(Naming.subjectWords(id)))
                .max(Comparator.comparing(id -> Naming.subjectWords(id).size()))
                .filter(id -> table.determines(id, column));
    }

    /** A buyer's town is the same in each of an order's lines too, so it goes to the id with the fewest values. */
    private static Optional<Column> byValues(Profile table, List<Column> ids, Column column) {
        return ids.stream()
                .filter(id -> table.dependents(id).contains(column))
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
                .map(Naming::referredType)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        List<String> common = new ArrayList<>(List.of(names.getFirst().split("_", -1)));
        names.forEach(name -> common.retainAll(List.of(name.split("_", -1))));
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
