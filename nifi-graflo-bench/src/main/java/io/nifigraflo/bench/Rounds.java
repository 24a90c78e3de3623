package io.nifigraflo.bench;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs two sides in turn. Which goes first alternates, so that a drift in the machine's speed favours neither. */
record Rounds(int warmUps, int measured, boolean withBaseline) {

    /** Prepares one run, times it, and checks what it produced. */
    interface Side {
        Timing run() throws Exception;
    }

    record Medians(Timing ours, @Nullable Timing baseline) {}

    /** For runs so long that they warm themselves up. */
    Rounds fewer(int divisor) {
        return new Rounds(0, Math.max(1, measured / divisor), withBaseline);
    }

    Medians compare(Side ours, Side baseline) throws Exception {
        List<Timing> ourRuns = new ArrayList<>();
        List<Timing> baselineRuns = new ArrayList<>();
        for (int round = 0; round < warmUps + measured; round++) {
            boolean oursFirst = round % 2 == 0;
            if (oursFirst) {
                ourRuns.add(ours.run());
            }
            if (withBaseline) {
                baselineRuns.add(baseline.run());
            }
            if (!oursFirst) {
                ourRuns.add(ours.run());
            }
        }
        return new Medians(median(ourRuns), withBaseline ? median(baselineRuns) : null);
    }

    Timing alone(Side side) throws Exception {
        return new Rounds(warmUps, measured, false).compare(side, side).ours();
    }

    private Timing median(List<Timing> runs) {
        return Timing.median(runs.subList(warmUps, runs.size()));
    }
}
