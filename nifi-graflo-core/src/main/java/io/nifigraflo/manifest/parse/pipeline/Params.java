package io.nifigraflo.manifest.parse.pipeline;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.yaml.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a call's {@code params}. */
final class Params {
    /** The parameters that are text however they look: as a number, the suffix {@code .0} would lose its dot. */
    private static final Set<String> TEXTUAL = Set.of(
            "prefix",
            "suffix",
            "sep",
            "strip_prefix",
            "strip_chars",
            "tag",
            "fields",
            "template",
            "pattern",
            "replacement",
            "null_values",
            "direct",
            "keys_keep_nones");

    private Params() {}

    static Fields read(Node params) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        params.entries().forEach((name, node) -> values.put(name, TEXTUAL.contains(name) ? text(node) : node.data()));
        return Fields.of(values);
    }

    private static @Nullable Object text(Node node) {
        if (node.isList()) {
            return node.literals();
        }
        return node.isNull() ? null : node.literal();
    }
}
