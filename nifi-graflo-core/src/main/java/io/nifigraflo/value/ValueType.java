package io.nifigraflo.value;

import org.jspecify.annotations.Nullable;

/**
 * A property's declared type.
 *
 * @param scalar the type of the value or, for a list, of its items
 * @param format a {@link java.time.format.DateTimeFormatter} pattern for DATETIME text
 * @param separator what separates a list's items in one cell
 */
public record ValueType(
        Scalar scalar,
        boolean list,
        @Nullable String format,
        @Nullable String separator) {

    public enum Scalar {
        INT,
        UINT,
        FLOAT,
        DOUBLE,
        BOOL,
        STRING,
        DATETIME,
        UUID
    }

    public static ValueType of(Scalar scalar) {
        return new ValueType(scalar, false, null, null);
    }
}
