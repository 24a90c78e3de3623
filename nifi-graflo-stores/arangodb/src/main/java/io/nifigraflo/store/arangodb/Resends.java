package io.nifigraflo.store.arangodb;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Decides whether one request is sent again after a hiccup. The resends are few and quick, so that a real outage is
 * reported within seconds. They end before the caller's write returns, so none overtakes a later write.
 */
final class Resends {
    static final int MOST = 5;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(25);
    private static final Duration LONGEST_EFFORT = Duration.ofSeconds(5);

    private final Duration timeout;
    private long sentAt = System.nanoTime();
    private long firstFailedAt;
    private int count;

    Resends(Duration timeout) {
        this.timeout = timeout;
    }

    /** Pauses and returns if the request should go again. One that timed out may still be running, and never does. */
    void pauseOrThrow(ArangoException failure) throws ArangoException {
        long now = System.nanoTime();
        if (count == 0) {
            firstFailedAt = now;
        }
        if (!failure.isHiccup()
                || count == MOST
                || now - sentAt >= timeout.toNanos()
                || now - firstFailedAt >= LONGEST_EFFORT.toNanos()) {
            throw failure;
        }
        long pause = FIRST_PAUSE.toNanos() << count++;
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause, 2 * pause));
        sentAt = System.nanoTime();
    }
}
