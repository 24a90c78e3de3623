package io.nifigraflo.cli.draft;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the columns that refer to a table: a name suggests it, and the values must confirm it. */
final class ForeignKeys {
    private static final double MOST = 0.9;
    private static final double MOSTLY_DIFFERENT = 0.8;

    /** Why a column may refer to a key, best first, with the share of its values that must be found there. */
    enum Clue {
        TABLE_NAME(0.5),
        KEY_NAME(MOST),
        PART_OF_NAME(MOST),
        OWN_KIND(MOST),
        START_OF_TABLE_NAME(1),
        VALUES(MOST),
        OWN_ROWS(MOST),
        NONE(1);

        private final double share;

        Clue(double share) {
            this.share = share;
        }
    }

    /**
     * @param property null if the column is the table's id, and otherwise the property that it fills
     * @param onlyFor the one list that may refer to it; null if any column may
     */
    record Key(
            Table table,
            Node vertex,
            Column column,
            @Nullable String property,
            @Nullable Column onlyFor) {
        String type() {
            return Objects.requireNonNullElse(vertex.fixedType, table.sample.name());
        }
    }

    /**
     * @param nullIds values such as {@code 0} that the key lacks, and that are taken to mean none
     * @param share of the column's different values, how many the key has
     */
    record Match(Key key, Clue clue, Set<String> nullIds, double share) {
        /** An end that must be looked up is never created, so few of its ids may be missing. */
        boolean isConfirmed() {
            boolean isLookedUp = key.property() != null || key.vertex().typeColumn != null;
            return share >= clue.share && (!isLookedUp || share >= MOST);
        }
    }

    private final List<Key> keys = new ArrayList<>();
    /** For each key, which of the sampled values of all columns it has. */
    private final Map<Key, Set<Long>> found = new HashMap<>();

    ForeignKeys(List<Table> tables) throws IOException {
        for (Table table : tables) {
            addKeys(table);
        }
        for (Key key : keys) {
            Set<Long> wanted = new HashSet<>();
            for (Table table : tables) {
                for (Column column : table.sample.columns()) {
                    if (column.isDistinctive() || Clues.of(table, column, key) != null) {
                        wanted.addAll(column.sample().hashes());
                        column.placeholders().forEach(id -> wanted.add(ValueSample.hash(id)));
                    }
                }
            }
            Set<Long> present = new HashSet<>();
            if (!wanted.isEmpty()) {
                key.table()
                        .sample
                        .forEachRow(row -> key.column().idsIn(row).stream()
                                .map(ValueSample::hash)
                                .filter(wanted::contains)
                                .forEach(present::add));
            }
            found.put(key, present);
        }
    }

    private void addKeys(Table table) throws IOException {
        Node vertex = table.vertex;
        Column id = vertex == null ? null : vertex.id;
        if (vertex == null || id == null) {
            return;
        }
        keys.add(new Key(table, vertex, id, null, null));
        keys.addAll(OwnRowLists.keys(table, vertex, id));
        // MongoDB's accounts have an _id, but other records know them by their account_id.
        vertex.properties.forEach((property, column) -> {
            boolean isKey = column.isNamed(Set.of("code"))
                    ? table.sample.isUnique(column)
                    : Words.isSameKind(Clues.subject(column), table.sample.name())
                            && Words.ID_SUFFIXES.contains(column.words().getLast());
            boolean seldomRepeats = column.sample().estimate() >= MOSTLY_DIFFERENT * column.filled();
            if (isKey && seldomRepeats && column.couldHoldIds() && !vertex.isRouted()) {
                keys.add(new Key(table, vertex, column, property, null));
            }
        });
    }

    /** The keys that have enough of the column's values, and among them those with the best clue. */
    private List<Match> best(Table table, Column column) {
        List<Match> matches = new ArrayList<>();
        for (Key key : keys) {
            Clue clue = Clues.of(table, column, key);
            Match match = clue == null ? null : compare(column, key, clue);
            if (match != null && match.isConfirmed()) {
                matches.add(match);
            }
        }
        Comparator<Match> order = Comparator.comparing(Match::clue)
                .thenComparing(Match::share, Comparator.reverseOrder())
                .thenComparing(match -> match.key().property() != null);
        matches.sort(order);
        Set<String> types = new HashSet<>();
        return matches.stream()
                .filter(match -> order.compare(match, matches.getFirst()) == 0)
                .filter(match -> types.add(Words.stem(match.key().type())))
                .toList();
    }

    private Match compare(Column column, Key key, Clue clue) {
        Set<Long> present = found.getOrDefault(key, Set.of());
        Set<String> nullIds = new HashSet<>(column.isScalar() ? column.placeholders() : Set.of());
        nullIds.removeIf(id -> present.contains(ValueSample.hash(id)));
        Set<Long> values = new HashSet<>(column.sample().hashes());
        nullIds.forEach(id -> values.remove(ValueSample.hash(id)));
        long hits = values.stream().filter(present::contains).count();
        return new Match(key, clue, nullIds, values.isEmpty() ? 0 : (double) hits / values.size());
    }

    /** The key that the column refers to; null if there is none, or no telling which. */
    @Nullable
    Match match(Table table, Column column) {
        List<Match> best = best(table, column);
        return best.size() == 1 && best.getFirst().clue() != Clue.NONE ? best.getFirst() : null;
    }

    /** The one table of its own that has the distinctive ids of these nested objects. */
    @Nullable
    String typeWithIds(Column id, List<Table> tables) {
        List<String> types = keys.stream()
                .filter(key -> key.property() == null && key.onlyFor() == null)
                .filter(key -> id.isDistinctive() && tables.contains(key.table()))
                .filter(key -> !key.vertex().isRouted()
                        && compare(id, key, Clue.VALUES).share() >= MOST)
                .map(Key::type)
                .toList();
        return types.size() == 1 ? types.getFirst() : null;
    }

    /** Why a column that looks like a reference gives no edge; null if it does not look like one. */
    @Nullable
    String whyNoEdge(Table table, Column column) {
        List<Match> best = best(table, column);
        if (!best.isEmpty()) {
            String tables = best.stream().map(match -> match.key().type()).collect(Collectors.joining(", "));
            return column.name() + " may be a reference, but its name does not say to what, so it gives no edge."
                    + " Its values are ids of: " + tables + ".";
        }
        return keys.stream()
                .filter(key -> Clues.of(table, column, key) == Clue.TABLE_NAME
                        || (column.isDistinctive()
                                && Clues.of(table, column, key) != null
                                && compare(column, key, Clue.VALUES).share() > 0))
                .findFirst()
                .map(key ->
                        column.name() + " gives no edge, since too many of its values are not in " + key.type() + ".")
                .orElse(null);
    }
}
