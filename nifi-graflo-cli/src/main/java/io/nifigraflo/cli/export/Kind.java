package io.nifigraflo.cli.export;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;

/** What a value is, or all the values of a column. */
enum Kind {
    TEXT("text"),
    BOOLEAN("truth values"),
    INTEGER("whole numbers"),
    DOUBLE("fractions"),
    /** Numbers that neither a 64-bit integer nor a double holds. */
    DECIMAL("numbers with more digits than 64 bits hold"),
    DATE("dates"),
    LOCAL_DATETIME("dates with a time"),
    OFFSET_DATETIME("dates with a time and an offset"),
    JSON("lists or objects"),
    /** Only of a column. */
    MIXED("values of several types");

    private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private final String plural;

    Kind(String plural) {
        this.plural = plural;
    }

    /** @param declaredDate whether text may be a date. Text that was stored before the declaration may be none */
    static Kind of(Object value, boolean declaredDate) {
        return switch (value) {
            case String text -> declaredDate ? ofDate(text) : TEXT;
            case Boolean truth -> BOOLEAN;
            case Double fraction -> DOUBLE;
            case BigDecimal exact -> DECIMAL;
            case Number whole -> INTEGER;
            default -> JSON;
        };
    }

    private static Kind ofDate(String text) {
        if (!ISO_DAY.matcher(text).lookingAt() || text.endsWith("]")) {
            return TEXT;
        }
        try {
            DateTimeFormatter format =
                    text.contains("T") ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE;
            TemporalAccessor time = format.parseBest(text, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
            return time instanceof LocalDate ? DATE : time instanceof LocalDateTime ? LOCAL_DATETIME : OFFSET_DATETIME;
        } catch (DateTimeParseException e) {
            return TEXT;
        }
    }

    String plural() {
        return plural;
    }
}
