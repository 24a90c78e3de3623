package io.nifigraflo.read;

import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.DateSpellings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Gives a workbook's cells their values. A date is a number there, and only its cell's format tells it from one. */
final class CellValues {
    private static final MathContext SPREADSHEET_DIGITS = new MathContext(15);
    private static final double FIRST_INEXACT = 1e15;
    private static final long DAY_MILLIS = 86_400_000;
    private static final int MAX_YEAR = 9999;
    private static final LocalDate EPOCH_1900 = LocalDate.of(1899, 12, 30);
    private static final LocalDate EPOCH_1904 = LocalDate.of(1904, 1, 1);
    /** The 1900 system counts a 29 February 1900, which never was. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final Pattern ERROR = Pattern.compile("#(N/A|DIV/0!|NAME\\?|[A-Z_]{3,}!|GETTING_DATA)");
    /** How a workbook spells a character that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x(?![dD][89a-fA-F])(\\p{XDigit}{4})_");

    /** A cell without a value. The complaint follows "the column has". */
    record Unreadable(String text, String complaint) {}

    private final boolean from1904;
    private final Map<@Nullable Integer, CellFormat> formats = new HashMap<>();

    CellValues(boolean from1904) {
        this.from1904 = from1904;
    }

    static Unreadable uncalculated(Cell cell) {
        return new Unreadable(
                "=" + cell.getFormula(),
                "a formula without a result; calculate the workbook in a spreadsheet, and save it");
    }

    @Nullable
    Object value(Cell cell) {
        String raw = Objects.toString(cell.getRawValue(), "");
        if (cell.getType() == CellType.ERROR
                || (cell.getType() == CellType.FORMULA && ERROR.matcher(raw).matches())) {
            return raw.isEmpty()
                    ? null
                    : new Unreadable(
                            raw,
                            "the error " + Names.quoted(raw)
                                    + "; mend the cell or, if it means no value, add it to null_values in the connector's format");
        }
        return switch (cell.getValue()) {
            case null -> null;
            case BigDecimal number -> formatted(cell, number);
            case String text -> text(text);
            case Object truth -> truth;
        };
    }

    static @Nullable String text(String text) {
        if (text.isEmpty()) {
            return null;
        }
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                : text;
    }

    private Object formatted(Cell cell, BigDecimal written) {
        CellFormat format =
                formats.computeIfAbsent(cell.getDataFormatId(), id -> CellFormat.of(id, cell.getDataFormatString()));
        return switch (format.kind()) {
            case NUMBER -> format.padded(number(written, cell.getFormula() != null));
            case DURATION -> duration(millis(written));
            case DATE, TIME, DATE_AND_TIME -> moment(written, format.kind());
        };
    }

    private static Object number(BigDecimal written, boolean calculated) {
        // Beyond a spreadsheet's digits, a formula's result has only noise: 1.1 * 100 is 110.00000000000001.
        double number = (calculated ? written.round(SPREADSHEET_DIGITS) : written).doubleValue();
        if (Math.abs(number) < FIRST_INEXACT) {
            return number == Math.rint(number) ? (Object) (long) number : (Object) number;
        }
        boolean savedInFull = !calculated
                && written.scale() == 0
                && written.stripTrailingZeros().precision() > SPREADSHEET_DIGITS.getPrecision();
        // As text, the number is refused wherever its lost digits matter, as it is in CSV.
        return savedInFull
                ? Values.number(written)
                : written.round(SPREADSHEET_DIGITS).stripTrailingZeros().toString();
    }

    private static long millis(BigDecimal days) {
        return Math.round(days.doubleValue() * DAY_MILLIS);
    }

    private static String duration(long millis) {
        Duration length = Duration.ofMillis(millis).abs();
        String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(length));
        return (millis < 0 ? "-" : "") + length.toHours() + clock.substring(clock.indexOf(':'));
    }

    private Object moment(BigDecimal serial, CellFormat.Kind kind) {
        long millis = millis(serial);
        long day = Math.floorDiv(millis, DAY_MILLIS);
        LocalTime time = LocalTime.MIDNIGHT.plus(Duration.ofMillis(Math.floorMod(millis, DAY_MILLIS)));
        if (kind == CellFormat.Kind.TIME && day == 0) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (kind == CellFormat.Kind.TIME && day < FALSE_LEAP_DAY) {
            return duration(millis);
        }
        LocalDate date = from1904
                ? EPOCH_1904.plusDays(day)
                : EPOCH_1900.plusDays(day > 0 && day < FALSE_LEAP_DAY ? day + 1 : day);
        if (date.getYear() < 1 || date.getYear() > MAX_YEAR || (!from1904 && (day == 0 || day == FALSE_LEAP_DAY))) {
            return new Unreadable(
                    serial.toString(),
                    Names.quoted(serial.toString())
                            + " formatted as a date, and there is no such day; mend the cell or its format");
        }
        return DateSpellings.iso(
                date, kind == CellFormat.Kind.DATE && time.equals(LocalTime.MIDNIGHT) ? null : time, null);
    }
}
