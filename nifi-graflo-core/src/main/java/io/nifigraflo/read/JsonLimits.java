package io.nifigraflo.read;

/** The limits on one JSON record. */
record JsonLimits(int chars, int values, int depth) {
    static final JsonLimits INPUT = new JsonLimits(Limits.MAX_RECORD_CHARS, Limits.MAX_RECORD_VALUES, Limits.MAX_DEPTH);

    /** Mapping adds keys, types and escapes, and wraps an edge's ends in objects. */
    static final JsonLimits GRAPH = new JsonLimits(INPUT.chars * 2, INPUT.values * 2, INPUT.depth + 8);
}
