package io.nifigraflo.graph;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Quick 64-bit hashes, for memory only. Two sequences are mistaken for each other about once in 10^19 times. A secret
 * that is drawn at each start decides which, so nobody can prepare such a pair.
 */
public final class Fingerprints {
    /** The fingerprint of the empty sequence. */
    public static final long START = ThreadLocalRandom.current().nextLong();

    private static final long SECRET = ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE | 1;
    private static final int CHARS_PER_WORD = 4;

    private Fingerprints() {}

    public static long with(long fingerprint, String text) {
        long result = with(fingerprint, text.length());
        long word = 0;
        for (int i = 0; i < text.length(); i++) {
            word = word << Character.SIZE | text.charAt(i);
            if (i % CHARS_PER_WORD == CHARS_PER_WORD - 1) {
                result = with(result, word);
            }
        }
        return with(result, word);
    }

    public static long with(long fingerprint, long word) {
        long mixed = fingerprint ^ word;
        return (mixed * SECRET) ^ Math.unsignedMultiplyHigh(mixed, SECRET);
    }
}
