package io.nifigraflo.function;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.DecimalMark;
import io.nifigraflo.value.ListText;
import io.nifigraflo.value.Numbers;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.value.ValueType.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that change a value's type. */
final class Casts {
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1," + Values.MAX_DIGITS + "}");
    /** Rounding at any place further out changes no double, or makes it zero. */
    private static final int MAX_PLACES = 400;

    private static final Converter BOOL = Converter.of(ValueType.of(Scalar.BOOL));

    static final Map<String, TransformFunction> BY_NAME = Map.of(
            "int", Inputs.onNumber(Casts::toInt),
            "float", Inputs.onNumber(Casts::toFloat),
            "str", Inputs.onText(text -> text),
            "bytes", Inputs.onText(text -> text),
            "bool", Inputs.onValue(Casts::toBool),
            "list", Inputs.onValue(Casts::toList),
            "tuple", Inputs.onValue(Casts::toList),
            "set", Inputs.onValue(value -> toList(value).stream().distinct().toList()),
            "dict",
                    Inputs.onValue(
                            value -> Inputs.object(value instanceof String text ? JsonValues.parse(text) : value)));

    static final List<Definition> BUILTINS = Stream.of("int", "float", "str", "bool")
            .map(name -> Definition.of(name, unused -> Objects.requireNonNull(BY_NAME.get(name))))
            .toList();

    static final List<Definition> NUMBER_FUNCTIONS = List.of(
            Definition.of("try_int", unused -> Inputs.onValue(Casts::tryInt)),
            Definition.of("round_str", Casts::rounding, "ndigits"));

    private Casts() {}

    private static @Nullable Object toInt(Object value, DecimalMark mark) {
        return switch (value) {
            case Boolean flag -> flag ? 1L : 0L;
            case Number number -> Values.number(Values.decimal(number).setScale(0, RoundingMode.DOWN));
            default -> isBlank(value) ? null : Numbers.whole(value, mark);
        };
    }

    private static @Nullable Object toFloat(Object value, DecimalMark mark) {
        if (value instanceof Boolean flag) {
            return flag ? 1.0 : 0.0;
        }
        return isBlank(value) ? null : Numbers.fraction(value, mark);
    }

    private static @Nullable Object toBool(Object value) {
        return switch (value) {
            case Number number -> Values.decimal(number).signum() != 0;
            case List<?> items -> !items.isEmpty();
            case Fields fields -> fields.size() > 0;
            default -> BOOL.convert(value);
        };
    }

    private static List<?> toList(Object value) {
        List<?> enclosed = value instanceof String text ? ListText.enclosed(Converter.trim(text), null) : null;
        if (enclosed != null) {
            return enclosed;
        }
        Object parsed =
                value instanceof String text && Converter.trim(text).startsWith("[") ? JsonValues.parse(text) : value;
        return switch (parsed) {
            case List<?> items -> items;
            case Fields fields -> fields.names().asList();
            case null, default -> List.of(value);
        };
    }

    private static @Nullable Object tryInt(Object value) {
        boolean possible = value instanceof String text
                ? INTEGER.matcher(Converter.trim(text)).matches()
                : Values.isScalar(value);
        return possible ? toInt(value, DecimalMark.NONE) : value;
    }

    private static TransformFunction rounding(Parameters parameters) {
        boolean whole = parameters.optional("ndigits") == null;
        int places = whole ? 0 : Math.clamp(parameters.integer("ndigits"), -MAX_PLACES, MAX_PLACES);
        return Inputs.onNumber((value, mark) -> {
            if (isBlank(value)) {
                return null;
            }
            BigDecimal binary = new BigDecimal(finite(Numbers.exact(value, mark), value));
            BigDecimal rounded = binary.setScale(places, RoundingMode.HALF_EVEN);
            return whole ? Values.number(rounded) : (Object) finite(rounded, value);
        });
    }

    private static double finite(BigDecimal number, Object value) {
        double nearest = number.doubleValue();
        if (!Double.isFinite(nearest)) {
            throw Converter.bad(value, "is too large for a DOUBLE");
        }
        return nearest;
    }

    private static boolean isBlank(Object value) {
        return value instanceof String text && Converter.isBlank(text);
    }
}
