package io.nifigraflo.server;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** NiFi does nearly everything in the background, so its tests poll. */
final class Await {
    private static final Duration LIMIT = Duration.ofMinutes(4);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private Await() {}

    /** Repeats the assertions until they hold, and fails with their last failure if they never do. */
    static void until(Runnable assertions) {
        Instant deadline = Instant.now().plus(LIMIT);
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
                LockSupport.parkNanos(INTERVAL.toNanos());
            }
        }
    }
}
