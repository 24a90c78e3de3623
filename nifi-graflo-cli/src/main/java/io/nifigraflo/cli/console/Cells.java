package io.nifigraflo.cli.console;

import io.nifigraflo.json.JsonLines;
import org.jspecify.annotations.Nullable;

/** How a value is written in a table. */
public final class Cells {

    private Cells() {}

    /** Text as it is, and any other value as JSON. */
    public static String text(@Nullable Object value) {
        return value instanceof String text ? text : JsonLines.fullText(value);
    }
}
