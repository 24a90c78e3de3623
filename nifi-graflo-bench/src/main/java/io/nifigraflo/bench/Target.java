package io.nifigraflo.bench;

import java.math.BigDecimal;

/** A bound on a figure or a ratio. */
record Target(double bound, boolean isCeiling) {

    static Target atLeast(double bound) {
        return new Target(bound, false);
    }

    static Target atMost(double bound) {
        return new Target(bound, true);
    }

    String verdict(double value) {
        return (isCeiling ? value <= bound : value >= bound) ? "met" : "MISSED";
    }

    String describe() {
        return (isCeiling ? "<= " : ">= ")
                + BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString();
    }
}
