package io.nifigraflo.value;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates as a property's {@code format} says. ISO 8601 is understood under every format. */
final class DateFormats {
    private static final int MAX_YEAR = 9999;
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2031, 11, 25, 17, 48, 39, 0, ZoneId.of("Asia/Tokyo"));
    /** Two letters that stand alone, as in dd/MM: people leave out the leading zero. */
    private static final Pattern PADDED = Pattern.compile("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])");

    private static final Pattern LITERAL = Pattern.compile("'[^']*'");
    private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])(yy|uu)(?![yu])");
    /** Names the first of the hundred years that yy stands for. */
    private static final Pattern FROM_YEAR = Pattern.compile("(.*) from ([1-8]\\d{3})");

    private static final int USUAL_FIRST_YEAR = 2000;
    /** From here on, two digits more likely mean the century before. */
    private static final int DOUBTFUL_YEAR = 2050;

    private DateFormats() {}

    /** A date that fits its format but could mean two things. */
    private static final class Ambiguity extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Ambiguity(String complaint) {
            super(complaint, null, false, false);
        }
    }

    /** What turns text in this format into ISO 8601. */
    static UnaryOperator<String> reader(String format) {
        UnaryOperator<String> reader =
                switch (format) {
                    case "epoch_days" ->
                        text -> iso(
                                LocalDate.ofEpochDay(
                                        Numbers.exact(text, DecimalMark.POINT).longValueExact()),
                                text);
                    case "epoch_seconds" -> text -> sinceEpoch(text, 0);
                    case "epoch_millis" -> text -> sinceEpoch(text, 3);
                    case "epoch_micros" -> text -> sinceEpoch(text, 6);
                    case "epoch_nanos" -> text -> sinceEpoch(text, 9);
                    default -> patternReader(format);
                };
        return text -> {
            try {
                return reader.apply(text);
            } catch (Ambiguity e) {
                throw Converter.bad(text, "is ambiguous: " + e.getMessage());
            } catch (DateTimeException | ArithmeticException | BadValueException e) {
                if (DateSpellings.isIso(text)) {
                    return DateSpellings.read(text);
                }
                throw Converter.bad(text, "is not a date in the format " + Names.quoted(format));
            }
        };
    }

    private static UnaryOperator<String> patternReader(String format) {
        Matcher from = FROM_YEAR.matcher(format);
        boolean hasCentury = from.matches();
        String pattern = hasCentury ? from.group(1) : format;
        DateTimeFormatter formatter =
                formatter(format, pattern, hasCentury ? Integer.parseInt(from.group(2)) : USUAL_FIRST_YEAR);
        boolean guessesCentury = !hasCentury && shortYearAt(pattern) >= 0;
        return text -> {
            TemporalAccessor parsed = formatter.parse(text);
            if (guessesCentury && LocalDate.from(parsed).getYear() >= DOUBTFUL_YEAR) {
                throw new Ambiguity("its year has no century; name the earliest year in the format, as in "
                        + Names.quoted(format + " from 1930"));
            }
            return iso(parsed, text);
        };
    }

    private static int shortYearAt(String pattern) {
        Matcher year = SHORT_YEAR.matcher(LITERAL.matcher(pattern)
                .replaceAll(literal -> " ".repeat(literal.group().length())));
        return year.find() ? year.start() : -1;
    }

    private static DateTimeFormatterBuilder builder(String pattern, int firstYear) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int year = shortYearAt(pattern);
        return year < 0
                ? builder.appendPattern(pattern)
                : builder.appendPattern(pattern.substring(0, year))
                        .appendValueReduced(ChronoField.YEAR, 2, 2, firstYear)
                        .appendPattern(pattern.substring(year + 2));
    }

    private static DateTimeFormatter formatter(String format, String pattern, int firstYear) {
        String problem;
        try {
            DateTimeFormatter formatter = builder(PADDED.matcher(pattern).replaceAll("$1"), firstYear)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            ZonedDateTime sample = SAMPLE.plusYears((long) firstYear - USUAL_FIRST_YEAR);
            TemporalAccessor parsed = formatter.parse(formatter.format(sample));
            if (!sample.toLocalDate().equals(parsed.query(TemporalQueries.localDate()))) {
                problem = "it must give the year (yyyy), the month (MM) and the day (dd)";
            } else if (parsed.query(TemporalQueries.localTime()) == null && hasPartOfTime(parsed)) {
                problem = "a time needs the hour as HH, or as hh with a for AM and PM";
            } else {
                return formatter;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            problem = e.getMessage();
        }
        throw new BadValueException(
                Names.quoted(format) + " is not a date format: " + problem
                        + "; write a pattern such as dd/MM/yyyy HH:mm, or epoch_days, epoch_seconds, epoch_millis, epoch_micros or epoch_nanos");
    }

    private static boolean hasPartOfTime(TemporalAccessor parsed) {
        return Arrays.stream(ChronoField.values()).anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
    }

    private static String sinceEpoch(String text, int decimals) {
        BigDecimal seconds = Numbers.exact(text, DecimalMark.POINT).movePointLeft(decimals);
        long whole = seconds.setScale(0, RoundingMode.FLOOR).longValueExact();
        long nanos =
                seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValueExact();
        return iso(Instant.ofEpochSecond(whole, nanos).atOffset(ZoneOffset.UTC), text);
    }

    private static String iso(TemporalAccessor parsed, String text) {
        LocalDate date = LocalDate.from(parsed);
        if (date.getYear() < 0 || date.getYear() > MAX_YEAR) {
            throw new DateTimeException("the year does not have four digits");
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        return DateSpellings.iso(date, time, time == null ? null : offset(parsed, date.atTime(time), text));
    }

    private static @Nullable ZoneOffset offset(TemporalAccessor parsed, LocalDateTime time, String text) {
        ZoneOffset written = parsed.query(TemporalQueries.offset());
        ZoneId zone = parsed.query(TemporalQueries.zone());
        if (written != null || zone == null) {
            return written;
        }
        ZoneOffset named = zone instanceof ZoneOffset offset ? offset : ZoneNames.offset(text, time, zone);
        if (named == null) {
            throw new Ambiguity("its zone does not give one offset at that time;"
                    + " put an offset such as -06:00 in its place, with regex_replace if need be");
        }
        return named;
    }
}
