package io.nifigraflo.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built-in function with its parameters bound. It is pure and safe for concurrent use. */
@FunctionalInterface
public interface TransformFunction {

    /** Hands its first argument on unchanged. */
    TransformFunction IDENTITY = arguments -> arguments.get(0);

    /**
     * Computes the result. A step with several outputs spreads a list over them; one output takes a list whole, and
     * the first value of a {@link Tuple}.
     *
     * @param arguments {@linkplain io.nifigraflo.graph.Values values}; null for an empty or missing field
     * @throws io.nifigraflo.value.BadValueException if the arguments are unfit
     */
    @Nullable
    Object apply(List<@Nullable Object> arguments);

    /** Whether it is called though an argument is null. Otherwise the call is left out and gives no value. */
    default boolean acceptsAbsent() {
        return false;
    }

    /** The function for a file whose numbers have this decimal separator; null if the file does not say. */
    default TransformFunction withDecimalSeparator(@Nullable Character separator) {
        return this;
    }

    /** Several results of one call. */
    record Tuple(List<@Nullable Object> values) {}
}
