package io.nifigraflo.schema;

import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.Fault;
import io.nifigraflo.value.BadValueException;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Gives one property's values their declared type. A value that does not fit rejects the record. */
public final class Typing {
    private final String name;
    private final @Nullable Converter asWritten;
    private final @Nullable Converter canonical;

    public Typing(Property property, @Nullable Character decimalSeparator) {
        ValueType type = property.type();
        name = property.name();
        asWritten = type == null ? null : Converter.of(type, decimalSeparator);
        canonical = type == null ? null : Converter.of(new ValueType(type.scalar(), type.list(), null, null), null);
    }

    public static Typing untyped(String name) {
        return new Typing(new Property(name, null), null);
    }

    public boolean isTyped() {
        return asWritten != null;
    }

    /** For a value as a file spells it. An absent one gives null. */
    public @Nullable Object convert(@Nullable Object value) {
        if (value == null || Values.isAbsent(value)) {
            return null;
        }
        try {
            return asWritten == null ? value : asWritten.convert(value);
        } catch (BadValueException e) {
            throw Fault.badValue(name, e).rejection();
        }
    }

    /** For a value that has most likely been converted before, and so no longer follows the property's format. */
    public @Nullable Object convertAgain(@Nullable Object value) {
        if (canonical == null || value == null || Values.isAbsent(value)) {
            return convert(value);
        }
        try {
            return canonical.convert(value);
        } catch (BadValueException e) {
            return convert(value);
        }
    }
}
