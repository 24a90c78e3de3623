package io.nifigraflo.store.arangodb;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Paces the attempts at documents that other writers hold or keep changing, and gives up after the time-out. */
final class Contest {
    private static final int MAX_PAUSE_DOUBLINGS = 7;

    private final ArangoClient client;
    private final String action;
    private long lastProgress = System.nanoTime();
    private int rounds;

    /** @param action in words that follow "Could not" */
    Contest(ArangoClient client, String action) {
        this.client = client;
        this.action = action;
    }

    /** Call it before each attempt. The first goes at once. */
    void nextRound() throws ArangoException {
        if (rounds == 1) {
            progressed();
        } else if (System.nanoTime() - lastProgress
                > client.settings().timeout().toNanos()) {
            throw ArangoException.unavailable(
                    "Could not " + action
                            + ": other writers held documents for longer than the time-out (write conflict)",
                    null);
        }
        if (rounds > 0) {
            long longestPause = TimeUnit.MILLISECONDS.toNanos(1L << Math.min(rounds - 1, MAX_PAUSE_DOUBLINGS));
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(longestPause));
        }
        rounds++;
    }

    void progressed() {
        lastProgress = System.nanoTime();
    }
}
