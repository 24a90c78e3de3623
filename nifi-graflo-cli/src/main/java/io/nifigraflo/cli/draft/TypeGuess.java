package io.nifigraflo.cli.draft;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Values;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type that all of a property's values plainly have. Where a type would change one, such as 007, there is none. */
final class TypeGuess {
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");
    private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+([eE][-+]?\\d+)?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
    private static final Converter DOUBLES = Converter.of(ValueType.of(Scalar.DOUBLE));
    private static final Converter DATES = Converter.of(ValueType.of(Scalar.DATETIME));

    private final Set<Scalar> possible = EnumSet.of(Scalar.INT, Scalar.DOUBLE, Scalar.BOOL, Scalar.DATETIME);
    private boolean hasValues;

    void observe(Object value) {
        hasValues = true;
        if (!Values.isScalar(value)) {
            possible.clear();
        } else if (!possible.isEmpty()) {
            String text = value.toString();
            possible.removeIf(type -> !fits(type, text));
        }
    }

    private static boolean fits(Scalar type, String text) {
        return switch (type) {
            case INT -> WHOLE.matcher(text).matches();
            case DOUBLE ->
                (WHOLE.matcher(text).matches() || FRACTION.matcher(text).matches()) && converts(DOUBLES, text);
            case BOOL -> text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
            default -> DATE.matcher(text).matches() && converts(DATES, text);
        };
    }

    private static boolean converts(Converter converter, String text) {
        try {
            return converter.convert(text) != null;
        } catch (BadValueException e) {
            return false;
        }
    }

    @Nullable
    Scalar result() {
        return hasValues ? possible.stream().findFirst().orElse(null) : null;
    }
}
