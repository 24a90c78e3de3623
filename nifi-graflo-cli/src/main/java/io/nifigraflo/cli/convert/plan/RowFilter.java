package io.nifigraflo.cli.convert.plan;

import java.util.List;

/** A condition on a row's cells. They compare as text, and an empty cell is the empty text. */
public sealed interface RowFilter {

    record Comparison(Value.Position column, String operator, String text) implements RowFilter {}

    /** @param operator {@code AND}, {@code OR} or {@code NOT} */
    record Compound(String operator, List<RowFilter> operands) implements RowFilter {}
}
