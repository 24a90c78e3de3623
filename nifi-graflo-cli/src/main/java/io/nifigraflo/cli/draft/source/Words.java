package io.nifigraflo.cli.draft.source;

import io.nifigraflo.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Compares names word by word, so that {@code source_id}, {@code sourceId}, {@code sourceid} and {@code Source ID} are alike. */
public final class Words {
    /** After the name of a type, these say that a column holds its ids. */
    private static final Set<String> ID_SUFFIXES = Set.of(
            "id", "ids", "ref", "refs", "key", "keys", "fk", "uuid", "code", "codes", "no", "nr", "num", "number");

    private static final Pattern BORDER =
            Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})|(?i)(?<=\\p{L}{4})(?<!pa)(?=(id|key)s?$)");
    private static final Pattern PLURAL = Pattern.compile("(ies|ie|(?<=s)ses|es|s+|y|e)$");

    /** Every column's name is compared with every key's. */
    private static final Map<String, String> STEMS = new ConcurrentHashMap<>();

    private Words() {}

    public static List<String> of(String name) {
        return BORDER.splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(Names::loose)
                .toList();
    }

    /** The same for {@code company} and {@code Companies}. */
    public static String stem(String name) {
        return STEMS.computeIfAbsent(
                name,
                unused -> PLURAL.matcher(String.join("", of(name)).replace("people", "person"))
                        .replaceFirst("")
                        .replaceFirst("s$", ""));
    }

    public static boolean isSameKind(String one, String other) {
        return stem(one).equals(stem(other));
    }

    /** Whether one of the name's words is this kind, as {@code order} is in {@code shop_orders_2031}. */
    public static boolean mentions(String name, String kind) {
        return isSameKind(name, kind) || of(name).stream().anyMatch(word -> isSameKind(word, kind));
    }

    /** The words of a reference's name, without one such as {@code id} at their end, or {@code id} at their start. */
    public static List<String> withoutIdSuffix(List<String> words) {
        if (words.size() > 1 && words.getFirst().equals("id") && !ID_SUFFIXES.contains(words.getLast())) {
            return words.subList(1, words.size());
        }
        return words.size() > 1 && ID_SUFFIXES.contains(words.getLast()) ? words.subList(0, words.size() - 1) : words;
    }

    /** The relation for a reference: {@code has_artist} for {@code artist_id}, and {@code reports_to} for itself. */
    public static String relation(String column, Collection<String> targets) {
        String name = String.join("_", withoutIdSuffix(of(column)));
        if (name.isEmpty() || name.equals("id")) {
            return "refers_to";
        }
        return targets.stream().anyMatch(target -> isSameKind(target, name)) ? "has_" + name : name;
    }
}
