package io.nifigraflo.put;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.FaultRecords;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.mirror.ledger.RowOutcome;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.record.GraphRecord;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One graph record in a batch, and how it has fared so far. */
final class Entry {
    final Receipt receipt;
    final FaultRecords.Numbered input;

    /** Its place in the file at hand, from 1. Its number may be that of an earlier file. */
    final long position;

    /** Null if it is a mirror's, or could not be decoded. */
    @Nullable
    GraphRecord record;

    @Nullable
    MirrorRecord change;

    /** Whether that change was older than what is stored, or the same. */
    boolean isStale;

    private @Nullable Fault fault;
    private boolean waiting;

    Entry(Receipt receipt, FaultRecords.Numbered input, long position) {
        this.receipt = receipt;
        this.input = input;
        this.position = position;
    }

    Arrival arrival() {
        return receipt.arrival().ofRecord(input.number());
    }

    /** Whether something that arrived then has overtaken this record while it waited. */
    boolean waitedPast(@Nullable Arrival other) {
        return other != null && receipt.hasWaited() && arrival().compareTo(other) < 0;
    }

    /** The same, or else this record arrived then itself and is now replayed. */
    boolean cameNoLaterThan(@Nullable Arrival other) {
        return waitedPast(other) || (receipt.hasWaited() && arrival().equals(other));
    }

    /**
     * Those of its values that no later one has replaced, which are noted as its own.
     *
     * @param arrivals by ledger key, when each stored value arrived
     */
    Fields claim(Fields properties, String ledgerKey, Map<String, Fields> arrivals) {
        Fields known = arrivals.getOrDefault(ledgerKey, Fields.NONE);
        Map<String, Object> values = properties.toMap();
        values.keySet().removeIf(name -> waitedPast(Arrival.parse(known.get(name))));
        if (!values.isEmpty()) {
            String arrival = arrival().toString();
            Map<String, String> claimed =
                    values.keySet().stream().collect(Collectors.toMap(name -> name, name -> arrival));
            arrivals.put(ledgerKey, known.updatedWith(Fields.of(claimed)));
        }
        return Fields.of(values);
    }

    void reject(Fault why) {
        if (fault == null || waiting) {
            fault = why;
            waiting = false;
        }
    }

    void settle(RowOutcome outcome) {
        switch (outcome) {
            case RowOutcome.Stale stale -> isStale = true;
            case RowOutcome.Faulty(Fault why, boolean mayPass) when mayPass -> postpone(why);
            case RowOutcome.Faulty faulty -> reject(faulty.fault());
            case RowOutcome.Written written -> {}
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
