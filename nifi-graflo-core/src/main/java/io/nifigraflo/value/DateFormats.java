package io.nifigraflo.value;

import io.nifigraflo.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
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
import java.util.regex.Pattern;

/** Reads dates as a property's {@code format} says. ISO 8601 is understood under every format. */
final class DateFormats {
    private static final int MAX_YEAR = 9999;
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2031, 11, 25, 17, 48, 39, 0, ZoneId.of("Asia/Tokyo"));
    /** Two letters that stand alone, as in dd/MM: people leave out the leading zero. */
    private static final Pattern PADDED = Pattern.compile("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])");

    private DateFormats() {}

    /** What turns text in this format into ISO 8601. */
    static UnaryOperator<String> reader(String format) {
        UnaryOperator<String> reader =
                switch (format) {
                    case "epoch_seconds" -> text -> sinceEpoch(text, 0);
                    case "epoch_millis" -> text -> sinceEpoch(text, 3);
                    default -> {
                        DateTimeFormatter formatter = formatter(format);
                        yield text -> iso(formatter.parse(text));
                    }
                };
        return text -> {
            try {
                return reader.apply(text);
            } catch (DateTimeException | ArithmeticException | BadValueException e) {
                if (DateSpellings.isIso(text)) {
                    return DateSpellings.read(text);
                }
                throw Converter.bad(text, "is not a date in the format " + Names.quoted(format));
            }
        };
    }

    private static DateTimeFormatter formatter(String format) {
        String problem;
        try {
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(PADDED.matcher(format).replaceAll("$1"))
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            TemporalAccessor parsed = formatter.parse(formatter.format(SAMPLE));
            if (!SAMPLE.toLocalDate().equals(parsed.query(TemporalQueries.localDate()))) {
                problem = "it must give the year (yyyy), the month (MM) and the day (dd)";
            } else if (parsed.query(TemporalQueries.localTime()) == null && hasPartOfTime(parsed)) {
                problem = "a time needs the hour as HH, or as hh with a for AM and PM";
            } else {
                return formatter;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            problem = e.getMessage();
        }
        throw new BadValueException(Names.quoted(format) + " is not a date format: " + problem
                + "; write a pattern such as dd/MM/yyyy HH:mm, or epoch_seconds or epoch_millis");
    }

    private static boolean hasPartOfTime(TemporalAccessor parsed) {
        return Arrays.stream(ChronoField.values()).anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
    }

    private static String sinceEpoch(String text, int decimals) {
        BigDecimal seconds = Numbers.exact(text, '.').movePointLeft(decimals);
        long whole = seconds.setScale(0, RoundingMode.FLOOR).longValueExact();
        long nanos =
                seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValueExact();
        return iso(Instant.ofEpochSecond(whole, nanos).atOffset(ZoneOffset.UTC));
    }

    private static String iso(TemporalAccessor parsed) {
        LocalDate date = LocalDate.from(parsed);
        if (date.getYear() < 0 || date.getYear() > MAX_YEAR) {
            throw new DateTimeException("the year does not have four digits");
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        boolean zoned = time != null && parsed.query(TemporalQueries.zone()) != null;
        return DateSpellings.iso(date, time, zoned ? ZonedDateTime.from(parsed).getOffset() : null);
    }
}
