package io.nifigraflo.manifest;

import java.util.List;
import java.util.stream.Stream;

/** A condition on fields. {@code IF_THEN: [a, b]} is {@code Any(Not(a), b)}. */
public sealed interface Filter {

    /** The fields that it reads. */
    default Stream<String> fields() {
        return switch (this) {
            case Comparison comparison -> Stream.of(comparison.field());
            case All all -> all.parts().stream().flatMap(Filter::fields);
            case Any any -> any.parts().stream().flatMap(Filter::fields);
            case Not not -> not.part().fields();
        };
    }

    /** @param operands one scalar value, any number for {@code IN} and {@code ANY_IN}, and none for the null tests */
    record Comparison(String field, Operator operator, List<Object> operands) implements Filter {}

    record All(List<Filter> parts) implements Filter {}

    record Any(List<Filter> parts) implements Filter {}

    record Not(Filter part) implements Filter {}

    enum Operator {
        EQUAL,
        NOT_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        IN,
        ANY_IN,
        IS_NULL,
        IS_NOT_NULL
    }
}
