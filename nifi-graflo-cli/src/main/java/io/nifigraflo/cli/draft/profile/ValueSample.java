package io.nifigraflo.cli.draft.profile;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A fair choice among a column's different values: those with the lowest hashes. Two columns that have a value in
 * common thus tend to choose it both.
 */
public final class ValueSample {
    private static final int SIZE = 500;

    /** Sorted. The other arrays are in the same order, and all have room for one more. */
    private long[] hashes = new long[1];

    private long[] successors = new long[1];
    private int[] times = new int[1];
    private int size;
    private long bound = Long.MAX_VALUE;

    /** FNV-1a, with a last mixing so that short texts spread too. */
    public static long hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return combine(0, hash);
    }

    /** The hash of several values, from that of the first ones and that of the next. */
    public static long combine(long first, long next) {
        long hash = first * 31 + next;
        hash = (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
        return hash ^ (hash >>> 29);
    }

    /** Returns the text's hash. */
    long add(String text) {
        long hash = hash(text);
        if (hash <= bound) {
            int place = Arrays.binarySearch(hashes, 0, size, hash);
            if (place >= 0) {
                times[place]++;
            } else {
                insert(
                        -place - 1,
                        hash,
                        TypeGuess.isWhole(text) ? hash(Long.toString(Long.parseLong(text) + 1)) : hash);
            }
        }
        return hash;
    }

    private void insert(int place, long hash, long successor) {
        for (Object array : List.of(hashes, successors, times)) {
            System.arraycopy(array, place, array, place + 1, size - place);
        }
        hashes[place] = hash;
        successors[place] = successor;
        times[place] = 1;
        if (size == SIZE) {
            bound = hashes[SIZE - 1];
        } else if (++size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
            successors = Arrays.copyOf(successors, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
        }
    }

    public LongStream hashes() {
        return Arrays.stream(hashes, 0, size);
    }

    /** For each whole number, the hash of the next. */
    public LongStream successors() {
        return Arrays.stream(successors, 0, size);
    }

    /** Whether it has all of the column's values. */
    public boolean isWhole() {
        return bound == Long.MAX_VALUE;
    }

    /** About how many different values there are: the more, the closer together lie the lowest hashes. */
    public double estimate() {
        return isWhole() ? size : SIZE / (bound / 0x1p64 + 0.5);
    }

    /** Different values for each value: 1 if none repeats. */
    public double variety() {
        return (double) size
                / Math.max(1, Arrays.stream(times, 0, size).asLongStream().sum());
    }

    /** The share of the different values that occur more than once. */
    public double recurring() {
        return (double) Arrays.stream(times, 0, size).filter(count -> count > 1).count() / Math.max(1, size);
    }

    /** About what share of the smaller column's different values the larger has too. */
    public double overlap(ValueSample other) {
        long common = hashes().filter(hash -> Arrays.binarySearch(other.hashes, 0, other.size, hash) >= 0)
                .count();
        long own = hashes().filter(hash -> hash <= other.bound).count();
        return (double) common
                / Math.max(
                        1,
                        Math.min(
                                own,
                                other.hashes().filter(hash -> hash <= bound).count()));
    }
}
