package io.nifigraflo.architecture.wrong.high;

import io.nifigraflo.architecture.wrong.low.Low;

/** Closes a cycle on purpose. */
public interface High {
    Low below();
}
