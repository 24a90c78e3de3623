package io.nifigraflo.cli.draft;

import io.nifigraflo.cli.draft.ForeignKeys.Clue;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says why one column may refer to one key, before its values are looked for there. */
final class Clues {
    /** A column with such a name refers to the rows of its own table. */
    static final Set<String> OWN_KIND = Set.of(
            "parent",
            "parents",
            "child",
            "children",
            "manager",
            "reports to",
            "supervisor",
            "boss",
            "mentor",
            "friend",
            "friends",
            "spouse",
            "father",
            "mother",
            "reply to",
            "in reply to",
            "replies",
            "previous",
            "next",
            "predecessor",
            "successor",
            "referred by",
            "follows",
            "followers");

    private static final int SHORTEST_STEM = 4;

    private final Table table;
    private final Column column;
    private final ForeignKeys.Key key;
    /** The column's words, without the {@code id} at their end. */
    private final List<String> words;

    private final boolean hasSuffix;
    private final boolean isOwnTable;

    private Clues(Table table, Column column, ForeignKeys.Key key) {
        this.table = table;
        this.column = column;
        this.key = key;
        this.words = Words.withoutIdSuffix(column.words());
        this.hasSuffix = words.size() < column.words().size();
        this.isOwnTable = key.table().equals(table);
    }

    /** Null if the column is not worth comparing with the key. */
    static @Nullable Clue of(Table table, Column column, ForeignKeys.Key key) {
        if (key.onlyFor() != null) {
            return column.equals(key.onlyFor()) ? Clue.OWN_ROWS : null;
        }
        if (!column.couldHoldReferences()
                || column.words().isEmpty()
                || column.isFirstItem()
                || column.equals(key.column())
                || (table.vertex != null && column.equals(table.vertex.typeColumn))) {
            return null;
        }
        return new Clues(table, column, key).best();
    }

    /** The {@code billing address} of {@code billing_address_id}. */
    static String subject(Column column) {
        return column.words().isEmpty() ? "?" : String.join(" ", Words.withoutIdSuffix(column.words()));
    }

    private @Nullable Clue best() {
        Clue byName = counts() ? null : byName();
        Node vertex = table.vertex;
        if (vertex != null && column.equals(vertex.id)) {
            // A table may have a row for each row of another, under the same id.
            String ownType = Objects.requireNonNullElse(vertex.fixedType, table.sample.name());
            return byName == Clue.TABLE_NAME && !Words.isSameKind(key.type(), ownType) ? byName : null;
        }
        if (isOwnTable && column.isScalar() && (Words.isSameKind(subject(column), key.type()) || hasSameValues())) {
            // It is a second name of the row itself, as an order's order_number is.
            return null;
        }
        return byName != null || key.property() != null ? byName : withoutName();
    }

    /** {@code orders} says how many there are, and {@code track_number} is a place on the album. */
    private boolean counts() {
        String last = column.words().getLast();
        return isNumber()
                && (hasSuffix
                        ? last.matches("number|no") && !key.column().words().contains(last)
                        : last.matches(".*[^su]s"));
    }

    private boolean isNumber() {
        return column.holdsNumbers() && column.isScalar();
    }

    private @Nullable Clue byName() {
        if (Words.isSameKind(subject(column), key.type())
                || Words.isSameKind(
                        column.plainName(), key.type() + " " + key.column().plainName())) {
            return isNumber() && !hasSuffix ? Clue.PART_OF_NAME : Clue.TABLE_NAME;
        }
        if (isNamedLikeKey()) {
            return Clue.KEY_NAME;
        }
        return endsLikeTable() ? Clue.PART_OF_NAME : null;
    }

    private boolean isNamedLikeKey() {
        Column id = key.column();
        return !id.isNamed(RoleFinder.IDS)
                && id.words().size() > Words.withoutIdSuffix(id.words()).size()
                && Words.isSameKind(subject(column), subject(id))
                && (key.table().hasNamedId
                        || key.table().sample.columns().getFirst().equals(id));
    }

    /** As {@code home_port_id} does for {@code ports}, and {@code port_id} for {@code fleet_ports}. */
    private boolean endsLikeTable() {
        List<String> type = Words.of(key.type());
        if (hasSuffix
                && key.column().isNamed(Set.of("id"))
                && type.size() > 1
                && Words.isSameKind(subject(column), type.getLast())) {
            return true;
        }
        for (int i = 0; i < words.size() && (hasSuffix || !column.holdsNumbers()); i++) {
            String end = String.join(" ", words.subList(i, words.size())).replaceFirst(" ?\\d+$", "");
            if (Words.isSameKind(end, key.type())) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Clue withoutName() {
        if (OWN_KIND.contains(subject(column)) && (table.hasNamedId ? isOwnTable : isNamedBySibling())) {
            return Clue.OWN_KIND;
        }
        if (!isOwnTable && hasSameValues() && words.stream().anyMatch(this::startsTableName)) {
            return Clue.START_OF_TABLE_NAME;
        }
        if (!key.table().hasNamedId) {
            return null;
        }
        if (column.isDistinctive() || isTextReference()) {
            return Clue.VALUES;
        }
        return hasSuffix ? Clue.NONE : null;
    }

    /** In a table of {@code user_id} and {@code friend_id}, a friend is a user. */
    private boolean isNamedBySibling() {
        return isOwnTable
                ? RoleFinder.referredType(key.column()) == null
                : table.sample.columns().stream().anyMatch(other -> Words.isSameKind(subject(other), key.type()));
    }

    private boolean startsTableName(String word) {
        return word.length() >= SHORTEST_STEM
                && !Words.isSameKind(word, key.type())
                && Words.stem(key.type()).startsWith(word);
    }

    private boolean hasSameValues() {
        return column.sample().hashes().equals(key.column().sample().hashes());
    }

    /** Small numbers are in every table, and so prove nothing. */
    private boolean isTextReference() {
        return !column.holdsNumbers()
                && !key.column().holdsNumbers()
                && column.sample().hashes().size() > 1
                && (column.words().getLast().matches("ids?|refs?") || RoleFinder.isNamedAsEnd(column));
    }
}
