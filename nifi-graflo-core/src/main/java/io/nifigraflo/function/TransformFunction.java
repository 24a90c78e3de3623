package io.nifigraflo.function;

import io.nifigraflo.value.DecimalMark;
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
     * @throws io.nifigraflo.fault.BadValueException if the arguments are unfit
     */
    @Nullable
    Object apply(List<@Nullable Object> arguments);

    /** Whether it is called though an argument is null. Otherwise the call is left out and gives no value. */
    default boolean acceptsAbsent() {
        return false;
    }

    /** Whether an empty cell reaches it as empty text, and not as null. */
    default boolean takesEmptyText() {
        return false;
    }

    /** Computes the result for the values of a file whose numbers have this decimal mark. */
    default @Nullable Object apply(List<@Nullable Object> arguments, DecimalMark mark) {
        return apply(arguments);
    }

    /** Several results of one call. */
    record Tuple(List<@Nullable Object> values) {}
}
