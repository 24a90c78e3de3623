package io.nifigraflo.schema;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.DecimalMark;
import io.nifigraflo.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Gives one property's values their declared type. A value that does not fit rejects the record. */
public final class Typing {
    private final String name;
    private final @Nullable Converter asWritten;
    private final @Nullable Converter again;

    public Typing(Property property) {
        ValueType type = property.type();
        name = property.name();
        asWritten = type == null ? null : Converter.of(type);
        again = asWritten == null ? null : asWritten.keepingResults();
    }

    public static Typing untyped(String name) {
        return new Typing(new Property(name, null));
    }

    public boolean isTyped() {
        return asWritten != null;
    }

    /** For a value as a file spells it. An absent one gives null. */
    public @Nullable Object convert(@Nullable Object value, DecimalMark mark) {
        return convert(asWritten, value, mark);
    }

    /** The same for a value that may have been converted before, which then stays as it is. */
    public @Nullable Object convertAgain(@Nullable Object value, DecimalMark mark) {
        return convert(again, value, mark);
    }

    private @Nullable Object convert(@Nullable Converter converter, @Nullable Object value, DecimalMark mark) {
        if (value == null || Values.isAbsent(value)) {
            return null;
        }
        try {
            return converter == null ? value : converter.convert(value, mark);
        } catch (BadValueException e) {
            throw Fault.badValue(name, e).rejection();
        }
    }
}
