package io.nifigraflo.cli.draft.profile;

import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.cli.draft.source.Heading;
import io.nifigraflo.cli.draft.source.Words;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ListText;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one column's values show, in bounded memory. */
public final class Column {
    /** A column with more different values than this does not name types. */
    private static final int MAX_KINDS = 200;

    private static final int MAX_KIND_LENGTH = 100;
    private static final int MAX_ID_LENGTH = 250;
    private static final int DISTINCTIVE_LENGTH = 8;
    private static final Pattern TYPE_AND_ID =
            Pattern.compile("(\\p{L}[\\p{L}\\d _-]{0,60})(::|:(?!:))(?!//).+", Pattern.DOTALL);
    private static final Set<String> NULL_MARKS = Set.of("NULL", "null", "NA", "N/A", "NaN", "nan", "None");
    private static final Set<String> PLACEHOLDERS = Set.of("0", "-1", "-");
    private static final List<String> LIST_SEPARATORS = List.of("|", ";", ",");

    private final String name;
    private final Heading heading;
    private final List<String> words;
    private final List<String> unnumberedWords;
    private final @Nullable String listSeparator;
    private final TypeGuess type = new TypeGuess();
    private final ValueSample sample = new ValueSample();
    private final Set<String> kinds = new LinkedHashSet<>();
    private final Set<String> prefixes = new HashSet<>();
    private final Set<String> separators = new HashSet<>();
    private final Set<String> placeholders = new TreeSet<>();
    private final Set<String> wrappers = new HashSet<>();
    private int[] head = new int[0];
    private @Nullable Column items;
    private long filled;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private double sum;
    private long numbers;
    private int longest;
    private int shortestList = Integer.MAX_VALUE;
    private int longestList;
    private boolean scalar = true;
    private boolean hasObjects;
    private boolean hasLists;
    private boolean prefixed = true;
    private boolean whole = true;
    private boolean pointZero;
    private boolean padded;
    private boolean enclosed = true;
    private boolean distinctive = true;

    Column(String name, @Nullable String listSeparator) {
        this.name = name;
        this.heading = Heading.of(name);
        this.words = Words.of(heading.plain());
        this.unnumberedWords = Words.of(heading.plain().replaceFirst("(?<=\\p{L})[_ .]?\\d+$", ""));
        this.listSeparator = listSeparator;
    }

    /** @param row its place in the table, from 0 */
    void observe(Object value, long row) {
        filled++;
        long hash;
        if (Values.isScalar(value)) {
            hash = observeScalar(value, row);
        } else {
            scalar = false;
            if (value instanceof List<?> list) {
                hasLists = true;
                shortestList = Math.min(shortestList, Math.max(1, list.size()));
                longestList = Math.max(longestList, list.size());
            }
            type.observe(value);
            Flattener.items(value).forEach(this::observeItem);
            hash = row < Profile.HEAD ? value.hashCode() : 0;
        }
        if (row < Profile.HEAD) {
            head = row < head.length ? head : Arrays.copyOf(head, (int) Math.min(Profile.HEAD, 2 * row + 2));
            head[(int) row] = shortened(hash);
        }
    }

    private long observeScalar(Object value, long row) {
        String text = Values.text(value);
        longest = Math.max(longest, text.length());
        if (!NULL_MARKS.contains(text)) {
            type.observe(value);
        }
        padded |= Converter.trim(text).length() < text.length();
        if (kinds.size() <= MAX_KINDS && longest <= MAX_KIND_LENGTH) {
            kinds.add(text);
        }
        if (prefixed) {
            Matcher parts = TYPE_AND_ID.matcher(text);
            prefixed = parts.matches() && prefixes.size() <= MAX_KINDS;
            if (prefixed) {
                prefixes.add(parts.group(1));
                separators.add(parts.group(2));
            }
        }
        if (row < Profile.HEAD && listSeparator == null) {
            observeAsList(text, row);
        }
        return observeId(text);
    }

    private void observeAsList(String text, long row) {
        if (items == null) {
            items = LIST_SEPARATORS.stream()
                    .filter(separator -> text.contains(separator) || (separator.equals(",") && text.startsWith("[")))
                    .findFirst()
                    .map(separator -> new Column(name, separator))
                    .orElse(null);
        }
        if (items != null && items.listSeparator != null) {
            items.observe(split(text, items.listSeparator), row);
            items.enclosed &= text.startsWith("[");
        }
    }

    /** A cell's items, as the function {@code split} gives them. What that refuses is a list within a list here. */
    public static List<?> split(String cell, String separator) {
        try {
            List<?> enclosed = ListText.enclosed(Converter.trim(cell), separator);
            return enclosed == null ? Converter.split(cell, separator) : enclosed;
        } catch (BadValueException e) {
            return List.of(List.of(cell));
        }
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
        }
    }

    private long observeId(String text) {
        String id = plainId(text);
        if (PLACEHOLDERS.contains(id) || NULL_MARKS.contains(id)) {
            placeholders.add(id);
        } else {
            whole = whole && TypeGuess.isWhole(id);
            if (whole) {
                long number = Long.parseLong(id);
                least = Math.min(least, number);
                greatest = Math.max(greatest, number);
                sum += number;
                numbers++;
            }
            distinctive = distinctive
                    && id.length() >= DISTINCTIVE_LENGTH
                    && id.chars().anyMatch(Character::isLetter)
                    && id.chars().anyMatch(Character::isDigit);
        }
        pointZero |= text.endsWith(".0");
        return sample.add(id);
    }

    /** As ids are compared: without spaces around, and 1.0 as 1. */
    public static String plainId(String text) {
        String id = Converter.trim(text);
        String number = id.endsWith(".0") ? id.substring(0, id.length() - 2) : "";
        return TypeGuess.isWhole(number) ? number : id;
    }

    static int shortened(long hash) {
        return (int) hash == 0 ? 1 : (int) hash;
    }

    /** A row's value in a field; null if it has none, or only white space. */
    public static @Nullable Object valueIn(Fields row, String field) {
        Object value = row.get(field);
        return value instanceof String text && Converter.isBlank(text) ? null : value;
    }

    /** The hash of the row's plain value; 0 if it has none. */
    public long hashIn(Fields row) {
        Object value = valueIn(row, name);
        return value != null && Values.isScalar(value) ? ValueSample.hash(plainId(Values.text(value))) : 0;
    }

    /** The short hash of the value in one of the first rows; 0 if it has none. */
    int at(int row) {
        return row < head.length ? head[row] : 0;
    }

    public String name() {
        return name;
    }

    public Heading heading() {
        return heading;
    }

    public String plainName() {
        return heading.plain();
    }

    public List<String> words() {
        return words;
    }

    /** Without the number that tells {@code tag_id_2} or {@code team1} from its like. */
    public List<String> unnumberedWords() {
        return unnumberedWords;
    }

    /** Whether it has lists of one item and of three or more, unlike a date or a name that has a comma in it. */
    public boolean hasListsOfAnyLength() {
        return shortestList == 1 && longestList > 2;
    }

    /** Whether its lists could be nothing else. Addresses and sentences have commas and semicolons too. */
    public boolean hasPlainLists() {
        return enclosed || "|".equals(listSeparator);
    }

    public long filled() {
        return filled;
    }

    public ValueSample sample() {
        return sample;
    }

    /** The type of its plain values, apart from the {@link #nullMarks}. */
    public @Nullable Scalar type() {
        ValueType guess = type.result();
        return guess == null || guess.list() ? null : guess.scalar();
    }

    /** The texts in it, such as {@code NA}, that some programs write for no value. */
    List<String> nullMarks() {
        return placeholders.stream().filter(NULL_MARKS::contains).toList();
    }

    /** Those, and values such as {@code 0}: in a reference, they may mean none. */
    public Set<String> placeholders() {
        return placeholders;
    }

    /** The same column read as lists, if some cells are like {@code a|b}. */
    public @Nullable Column items() {
        return scalar ? items : null;
    }

    /** For a column of {@link #items}: what separates them. */
    public @Nullable String listSeparator() {
        return listSeparator;
    }

    /** Whether it holds whole numbers, some written like {@code 1.0}, as pandas writes a column with gaps. */
    public boolean becameFractions() {
        return scalar && whole && pointZero;
    }

    /** Whether some value has white space around it. */
    public boolean isPadded() {
        return scalar && padded;
    }

    public boolean isScalar() {
        return scalar;
    }

    public boolean holdsObjects() {
        return hasObjects;
    }

    public boolean holdsLists() {
        return hasLists;
    }

    public boolean holdsNumbers() {
        return whole;
    }

    public long least() {
        return least;
    }

    public double mean() {
        return sum / numbers;
    }

    public long greatest() {
        return greatest;
    }

    /** Whether it has every whole number from 0 or 1 to its greatest, as ids that were counted out do. */
    public boolean countsUp() {
        return whole && least == 1 && sample.estimate() >= greatest * (sample.isWhole() ? 1 : 0.85);
    }

    /** Whether its values, like UUIDs, would not equal another column's by chance. */
    public boolean isDistinctive() {
        return distinctive && type() == null && sample.estimate() > placeholders.size();
    }

    /** The {@code $oid} of a list such as {@code [{"$oid": "..."}]}. */
    public @Nullable String itemWrapper() {
        return wrappers.stream().filter(key -> !key.isEmpty()).findFirst().orElse(null);
    }

    public boolean couldHoldIds() {
        return scalar && filled > 0 && longest <= MAX_ID_LENGTH && type() != Scalar.DATETIME && type() != Scalar.BOOL;
    }

    /** Whether it has texts that tell most of an id's things apart. */
    public boolean namesMostOf(Column id) {
        return couldHoldIds() && type() == null && !equals(id) && sample.estimate() * 2 > id.sample.estimate();
    }

    public boolean couldHoldReferences() {
        return scalar ? couldHoldIds() : !hasObjects && wrappers.size() == 1;
    }

    public boolean couldHoldKinds() {
        return couldHoldIds() && kinds.size() <= MAX_KINDS && longest <= MAX_KIND_LENGTH && type() == null;
    }

    /** Its different values, if it {@link #couldHoldKinds}. */
    public Set<String> kinds() {
        return kinds;
    }

    /** What separates type and id, if every value has the form {@code Type:ID}. */
    public @Nullable String typeSeparator() {
        return scalar && prefixed && separators.size() == 1
                ? separators.iterator().next()
                : null;
    }

    /** What stands before the {@link #typeSeparator} in its values. */
    public Set<String> prefixes() {
        return prefixes;
    }
}
