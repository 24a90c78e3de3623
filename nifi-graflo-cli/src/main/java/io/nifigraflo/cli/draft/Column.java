package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one column's name says and its values show, in bounded memory. */
final class Column {
    /** A column with more different values than this does not name types. */
    static final int MAX_KINDS = 200;

    private static final int MAX_KIND_LENGTH = 100;
    /** Only the first columns are watched for repeats, and only for so many values. */
    private static final int KEY_COLUMNS = 10;

    private static final int KEY_VALUES = 20_000;
    private static final Pattern TYPE_AND_ID =
            Pattern.compile("(\\p{L}[\\p{L}\\d _-]{0,60})(::|:(?!:))(?!//).+", Pattern.DOTALL);
    /** As in {@code dist:int}, the way bulk loaders annotate a header. */
    private static final Pattern ANNOTATION =
            Pattern.compile("(?i):(string|int|long|short|byte|float|double|bool|boolean|date|datetime)$");

    private static final Pattern WORD_BORDER = Pattern.compile("[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private final String name;
    private final List<String> words;
    private final TypeGuess type = new TypeGuess();
    private final Set<String> kinds = new HashSet<>();
    private final Set<String> prefixes = new HashSet<>();
    private final Set<String> separators = new HashSet<>();
    private final Set<String> seen = new HashSet<>();
    private long filled;
    private boolean scalar = true;
    private boolean fewKinds = true;
    private boolean prefixed = true;
    private boolean unique;

    Column(String name, int position) {
        this.name = name;
        this.words = words(plainName());
        this.unique = position < KEY_COLUMNS;
    }

    static List<String> words(String name) {
        return WORD_BORDER
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(Names::loose)
                .toList();
    }

    void observe(Object value) {
        filled++;
        type.observe(value);
        scalar &= Values.isScalar(value);
        if (!scalar) {
            return;
        }
        String text = Values.text(value);
        if (fewKinds) {
            fewKinds = text.length() <= MAX_KIND_LENGTH && addKind(kinds, text);
        }
        if (unique && seen.size() < KEY_VALUES) {
            unique = text.length() <= MAX_KIND_LENGTH && seen.add(text);
        }
        if (prefixed) {
            Matcher parts = TYPE_AND_ID.matcher(text);
            prefixed = parts.matches() && addKind(prefixes, parts.group(1));
            if (prefixed) {
                separators.add(parts.group(2));
            }
        }
    }

    private static boolean addKind(Set<String> kinds, String kind) {
        kinds.add(Names.loose(kind));
        return kinds.size() <= MAX_KINDS;
    }

    String name() {
        return name;
    }

    /** The name without a bulk loader's marks, and without the leading underscore that reserved names have. */
    String plainName() {
        String plain = Converter.trim(
                ANNOTATION.matcher(Converter.trim(name)).replaceFirst("").replaceFirst("^[_~:\\s]+", ""));
        return plain.isEmpty() ? "column" : plain;
    }

    /** Whether its name is marked as special, like {@code ~label}, {@code :TYPE} and {@code _type}. */
    boolean isMarked() {
        return name.matches("[_~:].*");
    }

    List<String> words() {
        return words;
    }

    boolean isNamed(Set<String> phrases) {
        return phrases.contains(String.join(" ", words));
    }

    long filled() {
        return filled;
    }

    boolean holdsObjectsOrLists() {
        return !scalar;
    }

    boolean couldHoldIds() {
        return scalar && filled > 0 && type.result() != Scalar.DATETIME && type.result() != Scalar.BOOL;
    }

    boolean couldHoldKinds() {
        return couldHoldIds() && fewKinds && type.result() == null;
    }

    /** Whether its values are few for its rows, as those of a category are and those of a name are not. */
    boolean repeats() {
        return kinds.size() * 2L <= filled;
    }

    boolean isUnique() {
        return couldHoldIds() && unique && type.result() != Scalar.DOUBLE;
    }

    /** What separates type and id, if every value has the form {@code Type:ID}. */
    @Nullable
    String separator() {
        return scalar && prefixed && separators.size() == 1
                ? separators.iterator().next()
                : null;
    }

    boolean hasPrefixesOf(Column types) {
        return prefixes.equals(types.kinds);
    }
}
