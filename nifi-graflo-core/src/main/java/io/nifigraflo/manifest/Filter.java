package io.nifigraflo.manifest;

import java.util.List;

/** A condition on fields. {@code IF_THEN: [a, b]} is {@code Any(Not(a), b)}. */
public sealed interface Filter {

    /** @param operands one scalar value, any number for {@code IN}, and none for the null tests */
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
        IS_NULL,
        IS_NOT_NULL
    }
}
