package io.nifigraflo.cli.convert.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a row gives an id or a property. */
public sealed interface Value {

    /** The columns that it reads. */
    List<Column> columns();

    /** A cell as it is. */
    sealed interface Column extends Value {
        @Override
        default List<Column> columns() {
            return List.of(this);
        }
    }

    record Position(int index) implements Column {}

    record Named(String name) implements Column {}

    record Constant(String text) implements Value {
        @Override
        public List<Column> columns() {
            return List.of();
        }
    }

    /** @param parts columns and constants */
    record Joined(List<Value> parts) implements Value {
        @Override
        public List<Column> columns() {
            return parts.stream()
                    .flatMap(part -> part.columns().stream())
                    .distinct()
                    .toList();
        }
    }

    /** The first of the cells that is not the null text, and failing that the fallback. */
    record FirstNotNull(
            List<Column> columns, String nullText, @Nullable String fallback) implements Value {}
}
