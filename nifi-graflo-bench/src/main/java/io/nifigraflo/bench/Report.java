package io.nifigraflo.bench;

import io.nifigraflo.bench.Rounds.Medians;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Prints one comparison's lines of the table. */
record Report(String comparison) {

    static void printHeader(int rows, int rounds) {
        System.out.printf(
                Locale.ROOT,
                "Java %s, %s, %d cores. --rows %d, --rounds %d, JAVA_OPTS %s%n%n",
                System.getProperty("java.version"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                rows,
                rounds,
                Jvms.userOptions());
        print("Comparison", "Median", "Ours", "Baseline", "Ratio", "Target", "Result");
    }

    static void printFailure(Comparison comparison) {
        print(comparison, "", "", "", "", "", "FAILED");
    }

    /** Units per second by both clocks. The target binds both. */
    void rates(long count, String unit, Medians medians, Target target) {
        rates(count, unit, medians, target, target);
    }

    void rates(long count, String unit, Medians medians, @Nullable Target byCpu, @Nullable Target byWall) {
        ratio(unit + " per CPU-second", "%,.0f", medians, run -> count / run.cpuSeconds(), byCpu);
        ratio(unit + " per second", "%,.0f", medians, run -> count / run.wallSeconds(), byWall);
    }

    void times(Medians medians, Target byCpu, @Nullable Target byWall) {
        ratio("CPU-seconds", "%.2f", medians, Timing::cpuSeconds, byCpu);
        ratio("seconds", "%.2f", medians, Timing::wallSeconds, byWall);
    }

    /** A figure that has a target of its own, and no baseline. */
    void figure(String measure, double value, Target target) {
        print(comparison, measure, format("%,.0f", value), "", "", target.describe(), target.verdict(value));
    }

    private void ratio(
            String measure, String pattern, Medians medians, ToDoubleFunction<Timing> figure, @Nullable Target target) {
        double ours = figure.applyAsDouble(medians.ours());
        Timing baselineRun = medians.baseline();
        if (baselineRun == null) {
            print(comparison, measure, format(pattern, ours), "", "", "", "");
            return;
        }
        double baseline = figure.applyAsDouble(baselineRun);
        print(
                comparison,
                measure,
                format(pattern, ours),
                format(pattern, baseline),
                format("%.2fx", ours / baseline),
                target == null ? "" : target.describe() + "x",
                target == null ? "" : target.verdict(ours / baseline));
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }

    private static void print(Object... cells) {
        System.out.println(String.format(Locale.ROOT, "%-19s %-26s %10s %10s %7s  %-10s %s", cells)
                .stripTrailing());
    }
}
