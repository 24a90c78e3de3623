package io.nifigraflo.cli.load;

import io.nifigraflo.cli.console.CommandException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waits between attempts to reach the store, longer each time, and gives up when nothing has been written for too long. */
final class Outages {
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Duration patience;
    private final Progress progress;
    private long deadline;

    /** Zero while there is no outage. */
    private long pauseNanos;

    Outages(Duration patience, Progress progress) {
        this.patience = patience;
        this.progress = progress;
    }

    void pause(String reason) throws InterruptedException {
        if (patience.isZero()) {
            throw new CommandException(reason);
        }
        if (pauseNanos == 0) {
            deadline = System.nanoTime() + patience.toNanos();
            progress.warn(reason + "\nTrying again for up to " + patience.toSeconds() + " s.");
        }
        long left = deadline - System.nanoTime();
        if (left <= 0) {
            throw new CommandException(reason + "\nGave up after " + patience.toSeconds()
                    + " s (--patience). Run the same command again later: what is loaded already will not double.");
        }
        pauseNanos = Math.clamp(2 * pauseNanos, FIRST_PAUSE_NANOS, LONGEST_PAUSE_NANOS);
        TimeUnit.NANOSECONDS.sleep(Math.min(pauseNanos, left));
    }

    /** Something has been written, so the next failure is a new outage. */
    void ended() {
        pauseNanos = 0;
    }
}
