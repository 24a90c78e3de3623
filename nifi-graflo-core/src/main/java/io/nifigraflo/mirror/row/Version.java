package io.nifigraflo.mirror.row;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Orders the changes of one row. Only versions on one scale can be compared. */
public record Version(Scale scale, List<BigDecimal> parts) implements Comparable<Version> {
    private static final Pattern TEXT = Pattern.compile("([a-z_]+):(-?[\\d.]{1,1000}(?: -?[\\d.]{1,40}){0,9})");

    /** All the rows of a snapshot have one version. */
    private static final AtomicReference<Parsed> LAST_PARSED = new AtomicReference<>(new Parsed("", null));

    private record Parsed(String text, @Nullable Version version) {}

    public enum Scale {
        NUMBER("a number"),
        INSTANT("a time with an offset"),
        LOCAL_TIME("a date or time without an offset"),
        ARRIVAL("an order of arrival"),
        EVENT("an event's time and position");

        private final String description;

        Scale(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    public static Version of(Scale scale, long... parts) {
        return new Version(
                scale, LongStream.of(parts).mapToObj(BigDecimal::valueOf).toList());
    }

    /** This version, with ties broken by the other's parts. */
    public Version then(Version other) {
        return new Version(
                scale, Stream.concat(parts.stream(), other.parts.stream()).toList());
    }

    /** Reads what {@link #toString} gives. Anything else is no version. */
    public static @Nullable Version parse(@Nullable Object text) {
        if (!(text instanceof String written)) {
            return null;
        }
        Parsed last = LAST_PARSED.get();
        if (!last.text().equals(written)) {
            last = new Parsed(written, parseAnew(written));
            LAST_PARSED.set(last);
        }
        return last.version();
    }

    private static @Nullable Version parseAnew(String text) {
        Matcher matcher = TEXT.matcher(text);
        if (!matcher.matches()) {
            return null;
        }
        try {
            return new Version(
                    Scale.valueOf(matcher.group(1).toUpperCase(Locale.ROOT)),
                    Stream.of(matcher.group(2).split(" ", -1))
                            .map(BigDecimal::new)
                            .toList());
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** False if there is no other. */
    public boolean isBefore(@Nullable Version other) {
        return other != null && compareTo(other) < 0;
    }

    @Override
    public int compareTo(Version other) {
        for (int i = 0; i < Math.min(parts.size(), other.parts.size()); i++) {
            int order = parts.get(i).compareTo(other.parts.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(parts.size(), other.parts.size());
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ", scale.name().toLowerCase(Locale.ROOT) + ":", "");
        parts.forEach(part -> text.add(part.toPlainString()));
        return text.toString();
    }
}
