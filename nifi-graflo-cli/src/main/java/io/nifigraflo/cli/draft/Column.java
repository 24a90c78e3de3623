package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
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

    static final int KEY_VALUES = 20_000;
    private static final Pattern TYPE_AND_ID =
            Pattern.compile("(\\p{L}[\\p{L}\\d _-]{0,60})(::|:(?!:))(?!//).+", Pattern.DOTALL);
    private static final Pattern WHOLE = Pattern.compile("-?\\d+(\\.0)?");
    private static final Pattern PANDAS_INDEX = Pattern.compile("_column_1|Unnamed: 0");
    private static final Set<String> NULL_MARKS = Set.of("NULL", "null", "NA", "N/A", "NaN", "nan", "None");
    private static final Set<String> PLACEHOLDERS = Set.of("0", "-1");
    private static final int DISTINCTIVE_LENGTH = 8;

    private final String name;
    private final Heading heading;
    private final List<String> words;
    private final TypeGuess type = new TypeGuess();
    private final Set<String> kinds = new LinkedHashSet<>();
    private final Set<String> prefixes = new HashSet<>();
    private final Set<String> separators = new HashSet<>();
    private final Set<String> seen = new HashSet<>();
    private final Set<String> nullMarks = new LinkedHashSet<>();
    private final Set<String> placeholders = new LinkedHashSet<>();
    private final Set<String> wrappers = new HashSet<>();
    private final ValueSample sample = new ValueSample();
    private long filled;
    private boolean scalar = true;
    private boolean hasObjects;
    private boolean fewKinds = true;
    private boolean prefixed = true;
    private boolean whole = true;
    private boolean pointZero;
    private boolean padded;
    private boolean distinctive = true;
    private boolean unique;

    Column(String name, int position) {
        this.name = name;
        this.heading = Heading.of(name);
        this.words = Words.of(heading.plain());
        this.unique = position < KEY_COLUMNS;
    }

    void observe(Object value) {
        filled++;
        if (!Values.isScalar(value)) {
            scalar = false;
            type.observe(value);
            items(value).forEach(this::observeItem);
            return;
        }
        String text = Values.text(value);
        if (NULL_MARKS.contains(text)) {
            nullMarks.add(text);
        } else {
            type.observe(value);
        }
        String trimmed = Converter.trim(text);
        padded |= trimmed.length() < text.length();
        observeId(trimmed);
        if (fewKinds) {
            fewKinds = text.length() <= MAX_KIND_LENGTH && addKind(kinds, text);
        }
        if (unique && seen.size() < KEY_VALUES) {
            unique = text.length() <= MAX_KIND_LENGTH && seen.add(trimmed);
        }
        if (prefixed) {
            Matcher parts = TYPE_AND_ID.matcher(text);
            prefixed = parts.matches() && addKind(prefixes, parts.group(1));
            if (prefixed) {
                separators.add(parts.group(2));
            }
        }
    }

    /** Frees what only the reading needed. */
    void finish() {
        seen.clear();
    }

    private void observeItem(Object item) {
        Flattener.Wrapped wrapped = Flattener.wrapped(item);
        Object inner = wrapped == null ? item : wrapped.value();
        if (inner != null && Values.isScalar(inner)) {
            if (wrappers.size() <= 1) {
                wrappers.add(wrapped == null ? "" : wrapped.key());
            }
            observeId(Values.text(inner));
        } else {
            hasObjects = true;
            if (item instanceof Fields members && members.size() > 1) {
                sample.add(members.toString());
            }
        }
    }

    private void observeId(String text) {
        whole = whole && WHOLE.matcher(text).matches();
        pointZero |= text.endsWith(".0");
        String id = whole ? withoutPointZero(text) : text;
        sample.add(id);
        if (PLACEHOLDERS.contains(id)) {
            placeholders.add(id);
        }
        distinctive = distinctive
                && text.length() >= DISTINCTIVE_LENGTH
                && text.chars().anyMatch(Character::isLetter)
                && text.chars().anyMatch(Character::isDigit);
    }

    private static String withoutPointZero(String text) {
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    private static boolean addKind(Set<String> kinds, String kind) {
        kinds.add(kind);
        return kinds.size() <= MAX_KINDS;
    }

    /** The items of a list, or else the value itself. */
    static List<Object> items(@Nullable Object value) {
        List<Object> items = new ArrayList<>();
        if (value instanceof List<?> list) {
            list.stream().filter(item -> !Values.isAbsent(item)).forEach(items::add);
        } else if (value != null) {
            items.add(value);
        }
        return items;
    }

    /** The row's value; null if it has none, or only white space. */
    @Nullable
    Object valueIn(Fields row) {
        Object value = row.get(name);
        return value instanceof String text && Converter.trim(text).isEmpty() ? null : value;
    }

    /** The ids that a row has here: none, one, or those of a list. */
    List<String> idsIn(Fields row) {
        List<String> ids = new ArrayList<>(1);
        for (Object item : items(valueIn(row))) {
            Flattener.Wrapped wrapped = Flattener.wrapped(item);
            Object id = wrapped == null ? item : wrapped.value();
            if (id != null && Values.isScalar(id)) {
                String text = isPadded() ? Converter.trim(Values.text(id)) : Values.text(id);
                ids.add(becameFractions() ? withoutPointZero(text) : text);
            }
        }
        return ids;
    }

    String name() {
        return name;
    }

    Heading heading() {
        return heading;
    }

    String plainName() {
        return heading.plain();
    }

    boolean hasRole(String role) {
        return heading.role().equals(role);
    }

    /** Whether its name is marked as special, like {@code ~label}, {@code :TYPE} and {@code _type}. */
    boolean isMarked() {
        return name.matches("[_~:@].*");
    }

    /** Whether it is only a path to the first item of another column. */
    boolean isFirstItem() {
        return name.endsWith(Flattener.FIRST) && !plainName().endsWith(Flattener.FIRST);
    }

    boolean isPandasIndex() {
        return PANDAS_INDEX.matcher(name).matches() && type() == Scalar.INT;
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

    @Nullable
    Scalar type() {
        return nullMarks.isEmpty() ? type.result() : null;
    }

    /** The texts in it, such as {@code NA}, that some programs write for no value. */
    Set<String> nullMarks() {
        return nullMarks;
    }

    /** Whether its values, apart from the {@link #nullMarks}, are numbers, dates or truth values. */
    boolean isTypedButForMarks() {
        return type.result() != null || nullMarks.containsAll(kinds);
    }

    /** The {@code 0} and {@code -1} in it, which in a reference may mean none. */
    Set<String> placeholders() {
        return placeholders;
    }

    /** Whether it holds whole numbers, some written like {@code 1.0}, as pandas writes a column with gaps. */
    boolean becameFractions() {
        return scalar && whole && pointZero;
    }

    /** Whether some value has white space around it. */
    boolean isPadded() {
        return scalar && padded;
    }

    /** Says that the {@code .0} belongs to its values. */
    void keepFractions() {
        pointZero = false;
    }

    boolean isScalar() {
        return scalar;
    }

    boolean holdsObjects() {
        return hasObjects;
    }

    boolean holdsNumbers() {
        return whole;
    }

    /** Whether its values, like UUIDs, would not equal another column's by chance. */
    boolean isDistinctive() {
        return distinctive && couldHoldReferences() && type() == null;
    }

    /** The {@code $oid} of a list such as {@code [{"$oid": "..."}]}. */
    @Nullable
    String itemWrapper() {
        return wrappers.stream().filter(key -> !key.isEmpty()).findFirst().orElse(null);
    }

    ValueSample sample() {
        return sample;
    }

    boolean couldHoldIds() {
        return scalar && filled > 0 && type() != Scalar.DATETIME && type() != Scalar.BOOL;
    }

    boolean couldHoldReferences() {
        return scalar ? couldHoldIds() : !hasObjects && wrappers.size() == 1;
    }

    boolean couldHoldKinds() {
        return couldHoldIds() && fewKinds && type() == null;
    }

    /** Its different values, if it {@link #couldHoldKinds}. */
    Set<String> kinds() {
        return kinds;
    }

    /** What stands before the {@link #separator} in its values. */
    Set<String> prefixes() {
        return prefixes;
    }

    /** Whether its values are few for its rows, as those of a category are and those of a name are not. */
    boolean repeats() {
        return kinds.size() * 2L <= filled;
    }

    /** Whether its first {@link #KEY_VALUES} values could be ids, and all differ. */
    boolean startsUnique() {
        return couldHoldIds() && unique && type() != Scalar.DOUBLE;
    }

    /** What separates type and id, if every value has the form {@code Type:ID}. */
    @Nullable
    String separator() {
        return scalar && prefixed && separators.size() == 1
                ? separators.iterator().next()
                : null;
    }

    boolean hasPrefixesOf(Column types) {
        return loosely(prefixes).equals(loosely(types.kinds));
    }

    static Set<String> loosely(Set<String> names) {
        Set<String> loose = new HashSet<>();
        names.forEach(name -> loose.add(Names.loose(name)));
        return loose;
    }
}
