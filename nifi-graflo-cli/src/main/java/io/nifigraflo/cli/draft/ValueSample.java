package io.nifigraflo.cli.draft;

import java.util.Collections;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** A fair choice among a column's different values: those with the lowest hashes. */
final class ValueSample {
    private static final int SIZE = 500;

    private final NavigableSet<Long> hashes = new TreeSet<>();
    private long bound = Long.MAX_VALUE;

    /** FNV-1a, with a last mixing so that short texts spread too. */
    static long hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        hash = (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
        return hash ^ (hash >>> 29);
    }

    void add(String text) {
        long hash = hash(text);
        if (hash <= bound && hashes.add(hash) && hashes.size() > SIZE) {
            hashes.pollLast();
            bound = hashes.last();
        }
    }

    Set<Long> hashes() {
        return hashes;
    }

    /** About how many different values there are: the more, the closer together lie the lowest hashes. */
    double estimate() {
        return bound == Long.MAX_VALUE ? hashes.size() : SIZE / (bound / 0x1p64 + 0.5);
    }

    boolean overlaps(ValueSample other) {
        return !Collections.disjoint(hashes, other.hashes);
    }
}
