package io.nifigraflo.function;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.value.Converter;
import io.nifigraflo.value.DecimalMark;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes functions of what takes a certain kind of input. */
final class Inputs {
    private Inputs() {}

    static TransformFunction onValue(Function<Object, @Nullable Object> function) {
        return (List<@Nullable Object> arguments) -> {
            expect(1, arguments);
            Object value = arguments.get(0);
            return value == null ? null : function.apply(value);
        };
    }

    static TransformFunction onText(Function<String, @Nullable Object> function) {
        return onValue(value -> function.apply(text(value)));
    }

    /** A function that reads numbers from text, and so depends on the file's decimal mark. */
    static TransformFunction onNumber(BiFunction<Object, DecimalMark, @Nullable Object> function) {

        return new TransformFunction() {
            @Override
            public @Nullable Object apply(List<@Nullable Object> arguments) {
                return apply(arguments, DecimalMark.NONE);
            }

            @Override
            public @Nullable Object apply(List<@Nullable Object> arguments, DecimalMark mark) {
                expect(1, arguments);
                Object value = arguments.get(0);
                return value == null ? null : function.apply(value, mark);
            }
        };
    }

    /** The same function, called for empty fields too. */
    static TransformFunction evenIfAbsent(TransformFunction function) {
        return new TransformFunction() {
            @Override
            public @Nullable Object apply(List<@Nullable Object> arguments) {
                return function.apply(arguments);
            }

            @Override
            public boolean acceptsAbsent() {
                return true;
            }
        };
    }

    static void expect(int count, List<@Nullable Object> arguments) {
        if (arguments.size() != count) {
            throw new BadValueException(
                    "it takes " + count + (count == 1 ? " input" : " inputs") + ", not " + arguments.size());
        }
    }

    /** A number or boolean counts as its text. */
    static String text(@Nullable Object value) {
        if (value == null || !Values.isScalar(value)) {
            throw Converter.bad(value, "is not text");
        }
        return Values.text(value);
    }

    static List<?> list(Object value) {
        if (value instanceof List<?> items) {
            return items;
        }
        throw Converter.bad(value, "is not a list");
    }

    static Fields object(@Nullable Object value) {
        if (value instanceof Fields fields) {
            return fields;
        }
        throw Converter.bad(value, "is not an object");
    }
}
