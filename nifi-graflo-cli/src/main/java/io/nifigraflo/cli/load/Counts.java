package io.nifigraflo.cli.load;

import java.util.SortedMap;
import java.util.TreeMap;

/** Vertices per type and edges per relation. */
record Counts(SortedMap<String, Long> vertices, SortedMap<String, Long> edges) {

    Counts() {
        this(new TreeMap<>(), new TreeMap<>());
    }
}
