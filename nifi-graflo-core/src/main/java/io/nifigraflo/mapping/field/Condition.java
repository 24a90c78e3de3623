package io.nifigraflo.mapping.field;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Filter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled filter. It sees a vertex's properties, if it is about a vertex, and the record's fields. */
@FunctionalInterface
public interface Condition {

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

    /** A resource's filters, which see only the record; null if there are none. */
    static @Nullable Condition onRecord(FieldTable fields, List<Filter> filters) {
        return filters.isEmpty()
                ? null
                : all(filters, name -> {
                    int field = fields.named(name);
                    return (properties, frame) -> frame.get(field);
                });
    }

    private static Condition of(Filter filter, Function<String, Operand> operands) {
        return switch (filter) {
            case Filter.All all -> all(all.parts(), operands);
            case Filter.Any any ->
                not(all(any.parts().stream().<Filter>map(Filter.Not::new).toList(), operands));
            case Filter.Not not -> not(of(not.part(), operands));
            case Filter.Comparison comparison -> {
                Operand operand = operands.apply(comparison.field());
                Comparison test = new Comparison(comparison);
                yield (properties, frame) -> test.holds(operand.read(properties, frame), frame.decimalMark());
            }
        };
    }

    private static Condition not(Condition condition) {
        return (properties, frame) -> !condition.holds(properties, frame);
    }
}
