package io.nifigraflo.json;

import io.nifigraflo.fault.Limits;

/** The limits on one JSON record. */
public record JsonLimits(int chars, int values, int depth) {
    public static final JsonLimits INPUT =
            new JsonLimits(Limits.MAX_RECORD_CHARS, Limits.MAX_RECORD_VALUES, Limits.MAX_DEPTH);

    /** Mapping adds keys, types and escapes, and wraps an edge's ends in objects. */
    public static final JsonLimits GRAPH =
            new JsonLimits(Limits.MAX_GRAPH_RECORD_CHARS, INPUT.values * 2, INPUT.depth + 8);
}
