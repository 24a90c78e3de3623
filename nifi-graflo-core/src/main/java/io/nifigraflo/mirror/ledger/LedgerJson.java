package io.nifigraflo.mirror.ledger;

import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.json.JsonLines;
import io.nifigraflo.json.JsonValues;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The text of a mirror's ledger entries: JSON lists, whose items go by position. */
final class LedgerJson {

    private LedgerJson() {}

    static String text(Object value) {
        return JsonLines.text(value);
    }

    static String list(@Nullable Object... items) {
        return text(Arrays.asList(items));
    }

    static List<?> parseList(String json) {
        return (List<?>) Objects.requireNonNull(JsonValues.parseOwn(json));
    }

    static List<String> texts(@Nullable Object list) {
        return ((List<?>) Objects.requireNonNull(list))
                .stream().map(String::valueOf).toList();
    }

    /** A name as it can stand between the slashes of a key. */
    static String keyPart(String name) {
        return VertexKeys.of(name);
    }
}
