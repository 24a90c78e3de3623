package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.Fingerprints;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells without an index that a key is new. It speaks only for the tables that were empty when they were opened, since
 * of those it has seen every key. It is a Bloom filter of fixed size, so after some millions of keys it says ever less.
 */
final class KeyFilter {
    private static final int WORD_BITS = 19;

    private final Set<String> watched = new HashSet<>();
    private final long[] words = new long[1 << WORD_BITS];

    void watch(String emptyTable) {
        watched.add(emptyTable);
    }

    void add(String table, String key) {
        if (watched.contains(table)) {
            long hash = hash(table, key);
            words[word(hash)] |= bits(hash);
        }
    }

    boolean isSurelyNew(String table, String key) {
        if (!watched.contains(table)) {
            return false;
        }
        long hash = hash(table, key);
        return (words[word(hash)] & bits(hash)) != bits(hash);
    }

    private static long hash(String table, String key) {
        return Fingerprints.with(Fingerprints.with(Fingerprints.START, table), key);
    }

    private static int word(long hash) {
        return (int) (hash >>> (Long.SIZE - WORD_BITS));
    }

    /** A shift takes only the lowest six bits of its distance. */
    private static long bits(long hash) {
        return 1L << (hash >>> 20) | 1L << (hash >>> 26) | 1L << (hash >>> 32) | 1L << (hash >>> 38);
    }
}
