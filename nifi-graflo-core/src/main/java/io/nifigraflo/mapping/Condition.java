package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Filter;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A compiled filter. It sees a vertex's properties, if it is about a vertex, and the record's fields. */
@FunctionalInterface
interface Condition {

    boolean holds(Fields properties, Frame frame);

    /** Reads the value that a filter names. */
    @FunctionalInterface
    interface Operand {
        @Nullable
        Object read(Fields properties, Frame frame);
    }

    static Condition all(List<Filter> filters, Function<String, Operand> operands) {
        List<Condition> parts = filters.stream().map(part -> of(part, operands)).toList();
        return (properties, frame) -> {
            for (Condition part : parts) {
                if (!part.holds(properties, frame)) {
                    return false;
                }
            }
            return true;
        };
    }

    private static Condition of(Filter filter, Function<String, Operand> operands) {
        return switch (filter) {
            case Filter.All all -> all(all.parts(), operands);
            case Filter.Any any ->
                not(all(any.parts().stream().<Filter>map(Filter.Not::new).toList(), operands));
            case Filter.Not not -> not(of(not.part(), operands));
            case Filter.Comparison comparison -> {
                Operand operand = operands.apply(comparison.field());
                Predicate<Object> test = test(comparison);
                yield (properties, frame) -> {
                    Object value = operand.read(properties, frame);
                    if (value == null || Values.isAbsent(value)) {
                        return comparison.operator() == Filter.Operator.IS_NULL;
                    }
                    return test.test(value);
                };
            }
        };
    }

    private static Condition not(Condition condition) {
        return (properties, frame) -> !condition.holds(properties, frame);
    }

    /** The test for a field that has a value. */
    private static Predicate<Object> test(Filter.Comparison comparison) {
        return switch (comparison.operator()) {
            case IS_NULL -> value -> false;
            case IS_NOT_NULL -> value -> true;
            case EQUAL, IN -> against(comparison, order -> order == 0);
            case NOT_EQUAL -> against(comparison, order -> order != 0);
            case GREATER -> against(comparison, order -> order > 0);
            case GREATER_OR_EQUAL -> against(comparison, order -> order >= 0);
            case LESS -> against(comparison, order -> order < 0);
            case LESS_OR_EQUAL -> against(comparison, order -> order <= 0);
        };
    }

    /** Values of different kinds, such as text and a number, are never in any order. */
    private static Predicate<Object> against(Filter.Comparison comparison, IntPredicate wanted) {
        return value -> comparison.operands().stream().anyMatch(constant -> switch (value) {
            case String text -> constant instanceof String other && wanted.test(text.compareTo(other));
            case Boolean truth -> constant instanceof Boolean other && wanted.test(truth.compareTo(other));
            case Number number ->
                constant instanceof Number other
                        && wanted.test(Values.decimal(number).compareTo(Values.decimal(other)));
            default -> false;
        });
    }
}
