package io.nifigraflo.put;

import io.nifigraflo.record.Fault;
import io.nifigraflo.record.FaultRecords;
import io.nifigraflo.record.GraphRecord;
import org.jspecify.annotations.Nullable;

/** One graph record in a batch, and how it has fared so far. */
final class Entry {
    final Receipt receipt;
    final FaultRecords.Numbered input;

    /** Null if it could not be decoded. */
    @Nullable
    GraphRecord record;

    private @Nullable Fault fault;
    private boolean waiting;

    Entry(Receipt receipt, FaultRecords.Numbered input) {
        this.receipt = receipt;
        this.input = input;
    }

    void reject(Fault why) {
        if (fault == null || waiting) {
            fault = why;
            waiting = false;
        }
    }

    void postpone(Fault why) {
        if (fault == null) {
            fault = why;
            waiting = true;
        }
    }

    @Nullable
    Fault fault() {
        return fault;
    }

    boolean isWaiting() {
        return waiting;
    }
}
