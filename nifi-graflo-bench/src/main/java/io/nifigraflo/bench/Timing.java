package io.nifigraflo.bench;

import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one run took. The CPU time is the whole process's, with its garbage collector and compiler. */
record Timing(double cpuSeconds, double wallSeconds) {
    private static final double NANOS_PER_SECOND = 1e9;

    static double seconds(long nanos) {
        return nanos / NANOS_PER_SECOND;
    }

    /** Both clocks' readings. Only the difference between two has a meaning. */
    static Timing now() {
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        return new Timing(seconds(cpu.toNanos()), seconds(System.nanoTime()));
    }

    static Timing since(Timing start) {
        Timing end = now();
        return new Timing(end.cpuSeconds - start.cpuSeconds, end.wallSeconds - start.wallSeconds);
    }

    static Timing median(List<Timing> runs) {
        return new Timing(median(runs, Timing::cpuSeconds), median(runs, Timing::wallSeconds));
    }

    private static double median(List<Timing> runs, ToDoubleFunction<Timing> clock) {
        double[] sorted = runs.stream().mapToDouble(clock).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    Timing dividedBy(int parts) {
        return new Timing(cpuSeconds / parts, wallSeconds / parts);
    }
}
