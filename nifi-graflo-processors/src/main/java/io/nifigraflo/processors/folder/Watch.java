package io.nifigraflo.processors.folder;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches new and changed files until they are finished. Time counts from when a version was first seen here: a file's
 * own times may be set back, or come from another machine's clock.
 */
final class Watch {
    private static final Duration REST = Duration.ofSeconds(2);
    private static final Duration BETWEEN_COMPLAINTS = Duration.ofMinutes(1);

    private final LongSupplier nanoTime;
    private final Duration stallTime;
    private Map<FileVersion, Sighting> sightings = Map.of();

    private static final class Sighting {
        final long since;

        @Nullable
        Boolean whole;

        @Nullable
        Long complainedAt;

        Sighting(long since) {
            this.since = since;
        }
    }

    Watch(LongSupplier nanoTime, Duration stallTime) {
        this.nanoTime = nanoTime;
        this.stallTime = stallTime;
    }

    /** Watches these versions from now on, and no others. */
    void follow(List<FileVersion> files) {
        long now = nanoTime.getAsLong();
        Map<FileVersion, Sighting> current = new HashMap<>();
        files.forEach(file -> current.put(file, sightings.getOrDefault(file, new Sighting(now))));
        sightings = current;
    }

    /** A snapshot's end proves nothing: a copy that pauses between two rows looks like a table that has lost the rest. */
    boolean isFinished(FileVersion file, boolean mayBeSnapshot) {
        Sighting sighting = Objects.requireNonNull(sightings.get(file));
        if (hasPassed(stallTime, sighting.since)) {
            return true;
        }
        if (mayBeSnapshot) {
            return false;
        }
        if (sighting.whole == null && hasPassed(REST, sighting.since)) {
            sighting.whole = FileEnding.isWhole(file.path());
        }
        return Boolean.TRUE.equals(sighting.whole);
    }

    /** A file that cannot be read is tried at each run, but is reported only now and then. */
    boolean isTimeToComplain(FileVersion file) {
        Sighting sighting = Objects.requireNonNull(sightings.get(file));
        if (sighting.complainedAt != null && !hasPassed(BETWEEN_COMPLAINTS, sighting.complainedAt)) {
            return false;
        }
        sighting.complainedAt = nanoTime.getAsLong();
        return true;
    }

    private boolean hasPassed(Duration time, long since) {
        return Duration.ofNanos(nanoTime.getAsLong() - since).compareTo(time) >= 0;
    }
}
