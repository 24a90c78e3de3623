package io.nifigraflo.mapping;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.mirror.row.Version;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.DecimalMark;
import io.nifigraflo.value.Numbers;
import io.nifigraflo.value.ValueType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the version that a change row names. */
final class RowVersions {
    private static final Converter TIME = Converter.of(ValueType.of(ValueType.Scalar.DATETIME));

    private RowVersions() {}

    /** Rejects the record unless the value is a number, or a date and time. */
    static Version of(@Nullable Object value, String field, DecimalMark decimalMark) {
        if (value == null) {
            throw new Fault("no version", ": it needs " + Names.quoted(field)).rejection();
        }
        try {
            return new Version(Version.Scale.NUMBER, List.of(Numbers.exact(value, decimalMark)));
        } catch (BadValueException notANumber) {
            return timeVersion(value, field);
        }
    }

    private static Version timeVersion(Object value, String field) {
        String iso;
        try {
            iso = String.valueOf(TIME.convert(value));
        } catch (BadValueException e) {
            throw new Fault(
                            "a version in " + Names.quoted(field) + " that is neither a number nor a date and time",
                            ": " + e.getMessage())
                    .rejection();
        }
        TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(iso.contains("T") ? iso : iso + "T00:00");
        ZoneOffset offset = time.query(TemporalQueries.offset());
        Instant instant = LocalDateTime.from(time).toInstant(offset == null ? ZoneOffset.UTC : offset);
        return Version.of(
                offset == null ? Version.Scale.LOCAL_TIME : Version.Scale.INSTANT,
                instant.getEpochSecond(),
                instant.getNano());
    }
}
