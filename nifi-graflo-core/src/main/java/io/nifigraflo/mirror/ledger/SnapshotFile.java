package io.nifigraflo.mirror.ledger;

import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A snapshot's mirror records, which can be read any number of times. */
public interface SnapshotFile {

    /** Visits each row's number from 0, its key, and the digest of what it gives. Returns the last record, or fails if that is missing. */
    MirrorRecord.SnapshotEnd readKeys(KeyVisitor visitor) throws IOException;

    /**
     * Hands all rows to the writer, a batch at a time.
     *
     * @param unchanged the numbers of the rows to pass over as stale
     * @param last whether faults are final, and are to be reported
     * @return whether any row had a fault
     */
    boolean writeRows(RowWriter writer, BitSet unchanged, boolean last) throws IOException, StoreException;

    @FunctionalInterface
    interface KeyVisitor {
        void visit(int row, String key, @Nullable String digest) throws IOException;
    }

    @FunctionalInterface
    interface RowWriter {
        List<RowOutcome> write(List<MirrorRecord.Row> rows) throws StoreException;
    }
}
