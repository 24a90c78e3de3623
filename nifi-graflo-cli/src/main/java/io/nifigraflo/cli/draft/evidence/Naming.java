package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What names say. It decides only between readings that the values allow. */
public final class Naming {
    /** How plainly a column's name points at a key. */
    public enum Clue {
        NONE,
        HINT,
        KEY_NAME,
        TABLE_NAME
    }

    /** The two ends of an edge, with the words for each. */
    public enum End {
        SOURCE("START_ID", "source|src|from|start|subject|head|origin"),
        TARGET("END_ID", "target|dst|dest|destination|tgt|to|end|object|tail");

        private final String role;
        private final Pattern words;

        End(String role, String words) {
            this.role = role;
            this.words = Pattern.compile(words);
        }

        /** This end's, of a source and a target. */
        public <T> T of(List<T> pair) {
            return this == SOURCE ? pair.getFirst() : pair.getLast();
        }

        private boolean isWord(String word) {
            return words.matcher(word).matches();
        }

        /** What the name says besides this end; nothing if it does not name this end. */
        public Optional<String> rest(Column column) {
            List<String> rest = new ArrayList<>(column.words());
            return rest.removeIf(this::isWord) ? Optional.of(String.join(" ", rest)) : Optional.empty();
        }

        /** Whether the name says this end and no more. Alone, start and end are more often the bounds of a range. */
        public boolean isJust(Column column) {
            boolean isBound = isNamed(column, Set.of("start", "end")) && !isMarked(column);
            return hasRole(column, role)
                    || (column.couldHoldIds()
                            && !isBound
                            && rest(column)
                                    .filter(rest ->
                                            rest.isEmpty() || rest.matches("ref|vid string") || IDS.contains(rest))
                                    .isPresent());
        }
    }

    private static final Set<String> IDS = Set.of(
            "id",
            "pk",
            "key",
            "uid",
            "uuid",
            "guid",
            "identifier",
            "vid string",
            "node",
            "node id",
            "vertex id",
            "entity",
            "entity id",
            "object id");
    /** A column with such a name refers to the rows of its own table. */
    private static final Pattern OWN_KIND =
            Pattern.compile("(parents?|child|children|manager|reports to|supervisor|boss|mentor"
                    + "|friends?|spouse|father|mother|(in )?reply to|replies|previous|next|predecessor|successor|referred by"
                    + "|follow(s|ers?|e[ed]))( \\S+)?");

    private static final Set<String> NUMBERS = Set.of("number", "no", "nr", "num");
    private static final Pattern PLURAL = Pattern.compile(".*[^su]s");
    private static final int SHORTEST_STEM = 4;

    private Naming() {}

    public static boolean isNamed(Column column, Set<String> phrases) {
        return phrases.contains(String.join(" ", column.words()));
    }

    /** Numbered columns, of files without a header, have no name to share. */
    static boolean areNamesakes(Column one, Column other) {
        return withoutInitials(one).equals(withoutInitials(other))
                && !one.unnumberedWords().equals(List.of("column"));
    }

    /** As {@code home_team} does to {@code team}, and {@code teamIDwinner} to {@code teamID}. */
    static boolean addsRole(Column column, Column part) {
        String name = String.join("", column.words());
        String stem = String.join("", part.words());
        return stem.length() >= SHORTEST_STEM && (name.startsWith(stem) || name.endsWith(stem));
    }

    public static boolean isEnd(Column column) {
        return End.SOURCE.isJust(column) || End.TARGET.isJust(column);
    }

    /** Numbers and times are more often measures. */
    public static boolean seemsIds(Column column) {
        return hasIdSuffix(column)
                || column.kinds().stream().allMatch(value -> value.chars().anyMatch(Character::isLetter));
    }

    public static boolean hasRole(Column column, String role) {
        return column.heading().role().equals(role);
    }

    /** Whether its name is marked as special, like {@code ~label}, {@code :TYPE} and {@code _type}. */
    public static boolean isMarked(Column column) {
        return !column.name().isEmpty() && "_~:@".indexOf(column.name().charAt(0)) >= 0;
    }

    /** Whether it is called an id, without saying of what. */
    public static boolean isPlainId(Column column) {
        return hasRole(column, "ID") || isNamed(column, IDS);
    }

    public static boolean hasIdSuffix(Column column) {
        return subjectWords(column).size() < column.unnumberedWords().size();
    }

    public static List<String> subjectWords(Column column) {
        return Words.withoutIdSuffix(column.unnumberedWords());
    }

    /** The {@code billing address} of {@code billing_address_id}. */
    public static String subject(Column column) {
        return String.join(" ", subjectWords(column));
    }

    /** The {@code user} of {@code userId} and of {@code from_user_id}; null for a name of another form. */
    public static @Nullable String referredType(Column column) {
        List<String> words = new ArrayList<>(subjectWords(column));
        words.removeIf(word -> End.SOURCE.isWord(word) || End.TARGET.isWord(word));
        boolean refers = column.couldHoldIds()
                && !words.isEmpty()
                && !isPlainId(column)
                && List.of(
                                column.unnumberedWords().getFirst(),
                                column.unnumberedWords().getLast())
                        .contains("id");
        return refers && column.heading().role().isEmpty() && !IDS.contains(String.join(" ", words))
                ? String.join("_", words)
                : null;
    }

    public static boolean meansOwnKind(Column column) {
        return OWN_KIND.matcher(subject(column)).matches();
    }

    /** As {@code order_id} is in {@code orders}, and less plainly in {@code shop_orders} or as {@code ord_id}. */
    static Clue ofOwnId(Profile table, Column column) {
        String subject = subject(column);
        if (!hasIdSuffix(column)) {
            return Clue.NONE;
        }
        if (Words.isSameKind(subject, table.name())) {
            return Clue.TABLE_NAME;
        }
        boolean hints = Words.mentions(table.name(), subject)
                || Words.stem(table.name()).startsWith(subject);
        return hints ? Clue.HINT : Clue.NONE;
    }

    /** @param key a column of the {@code target} */
    static Clue ofReference(Profile table, Column column, Profile target, Column key) {
        if (column.unnumberedWords().isEmpty() || counts(column, key) || ofOwnId(table, column) == Clue.TABLE_NAME) {
            return Clue.NONE;
        }
        if (table.equals(target)) {
            return meansOwnKind(column) || endsLike(table, column, target, key) ? Clue.HINT : Clue.NONE;
        }
        if (Words.isSameKind(subject(column), target.name())
                || Words.isSameKind(column.plainName(), target.name() + " " + key.plainName())) {
            return isBareNumber(column) ? Clue.HINT : Clue.TABLE_NAME;
        }
        if (isNestedCopy(table, column, target) || (hasIdSuffix(column) && isNamedLike(subject(column), key))) {
            return Clue.KEY_NAME;
        }
        return hints(table, column, target, key) ? Clue.HINT : Clue.NONE;
    }

    /** As the id of an object {@code user} is for {@code users}. */
    private static boolean isNestedCopy(Profile table, Column column, Profile target) {
        return table.isNested()
                && !target.isNested()
                && isPlainId(column)
                && Words.isSameKind(table.name(), target.name());
    }

    private static boolean hints(Profile table, Column column, Profile target, Column key) {
        Column first = table.columns().getFirst();
        // As father is in a table of person_id, father and mother.
        boolean isKin = meansOwnKind(column) && hasIdSuffix(first) && Words.isSameKind(subject(first), target.name());
        boolean isKeysName = key.equals(target.columns().getFirst())
                && !isPlainId(key)
                && table.variety(column) < 1
                && areNamesakes(column, key);
        return isKin || isKeysName || endsLike(table, column, target, key);
    }

    /** The {@code custkey} of {@code o_custkey}. */
    private static List<String> withoutInitials(Column column) {
        List<String> words = column.words();
        return words.size() > 1 && words.getFirst().length() <= 2 && !IDS.contains(words.get(1))
                ? words.subList(1, words.size())
                : words;
    }

    private static boolean isNamedLike(String subject, Column key) {
        return !isPlainId(key) && hasIdSuffix(key) && Words.isSameKind(subject, subject(key));
    }

    private static boolean isBareNumber(Column column) {
        return column.holdsNumbers() && column.isScalar() && !hasIdSuffix(column);
    }

    /** As {@code home_port_id} does for {@code ports}. */
    private static boolean endsLike(Profile table, Column column, Profile target, Column key) {
        List<String> words = subjectWords(column);
        return !isBareNumber(column)
                && IntStream.range(table.equals(target) ? 1 : 0, words.size())
                        .mapToObj(start -> String.join(" ", words.subList(start, words.size())))
                        .anyMatch(end -> Words.isSameKind(end, target.name())
                                || isNamedLike(end, key)
                                || (hasIdSuffix(column) && Words.mentions(target.name(), end)));
    }

    /** As {@code shipVia} does for {@code shippers}. */
    static boolean startsLike(Column column, Profile target) {
        return column.words().stream()
                .anyMatch(word -> word.length() >= SHORTEST_STEM
                        && !Words.isSameKind(word, target.name())
                        && Words.stem(target.name()).startsWith(word));
    }

    /** {@code orders} says how many there are, and {@code track_number} is a place on the album. */
    private static boolean counts(Column column, Column key) {
        String last = column.unnumberedWords().getLast();
        return column.holdsNumbers()
                && column.isScalar()
                && (hasIdSuffix(column)
                        ? NUMBERS.contains(last) && !key.words().contains(last)
                        : PLURAL.matcher(last).matches());
    }
}
