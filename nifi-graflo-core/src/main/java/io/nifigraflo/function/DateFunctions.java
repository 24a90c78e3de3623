package io.nifigraflo.function;

import io.nifigraflo.value.Converter;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** GraFlo's functions on dates. */
final class DateFunctions {
    private static final Pattern DASHED = Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)");
    private static final Pattern PACKED = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?");
    private static final Pattern CITED =
            Pattern.compile("(\\d{4})(?:, *\\p{L}{3,9}\\.?(?: \\d\\d?\\p{L}{0,2})?|[^,]*)");

    static final List<Definition> ALL = List.of(
            Definition.ofText("parse_date_standard", text -> parts(dashed(text))),
            Definition.ofText("parse_date_conf", text -> parts(date(text, PACKED, "YYYYMMDD"))),
            Definition.ofText("parse_date_standard_to_epoch", text ->
                    (double) dashed(text).toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC)),
            Definition.ofText("parse_date_yahoo", text -> dashed(text) + "T12:00:00Z"),
            new Definition("parse_date_ibes", new Arity(2, 2), List.of(), unused -> DateFunctions::dateAndTime),
            Definition.ofText("parse_date_reference", DateFunctions::citedYear));

    private DateFunctions() {}

    private static LocalDate dashed(String text) {
        return date(text, DASHED, "YYYY-MM-DD");
    }

    private static LocalDate date(String text, Pattern pattern, String form) {
        Matcher parts = pattern.matcher(Converter.trim(text));
        if (!parts.matches()) {
            throw Converter.bad(text, "is not a date of the form " + form);
        }
        try {
            return LocalDate.of(
                    Integer.parseInt(parts.group(1)),
                    Integer.parseInt(parts.group(2)),
                    Integer.parseInt(parts.group(3)));
        } catch (DateTimeException e) {
            throw Converter.bad(text, "is a date that does not exist");
        }
    }

    private static TransformFunction.Tuple parts(LocalDate date) {
        return new TransformFunction.Tuple(Arrays.<@Nullable Object>asList(
                (long) date.getYear(), (long) date.getMonthValue(), (long) date.getDayOfMonth()));
    }

    private static String dateAndTime(List<@Nullable Object> arguments) {
        Inputs.expect(2, arguments);
        String time = Converter.trim(Inputs.text(arguments.get(1)));
        if (!TIME.matcher(time).matches()) {
            throw Converter.bad(time, "is not a time of the form HH:MM:SS");
        }
        return date(Inputs.text(arguments.get(0)), PACKED, "YYYYMMDD") + "T" + time + "Z";
    }

    private static Object citedYear(String text) {
        Matcher cited = CITED.matcher(Converter.trim(text));
        return cited.matches() ? (Object) Long.valueOf(cited.group(1)) : text;
    }
}
