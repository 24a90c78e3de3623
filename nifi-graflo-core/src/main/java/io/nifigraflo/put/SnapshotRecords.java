package io.nifigraflo.put;

import io.nifigraflo.fault.FaultRecords;
import io.nifigraflo.fault.RejectedException;
import io.nifigraflo.mirror.ledger.RowOutcome;
import io.nifigraflo.mirror.ledger.SnapshotFile;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.mirror.row.MirrorRecords;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The file of one snapshot, as the mirror reads it, and the account of its rows. */
final class SnapshotRecords implements SnapshotFile {
    private final GraphLoader.File file;
    private final MirrorRecord.SnapshotStart start;
    private final Receipt receipt;
    private final Entries entries;
    private final PutSettings settings;
    private long stale;
    private int readings;

    SnapshotRecords(
            GraphLoader.File file,
            MirrorRecord.SnapshotStart start,
            Receipt receipt,
            Entries entries,
            PutSettings settings) {
        this.file = file;
        this.start = start;
        this.receipt = receipt;
        this.entries = entries;
        this.settings = settings;
    }

    /** The rows that the first reading found unchanged or outdated. */
    long stale() {
        return stale;
    }

    @Override
    public MirrorRecord.SnapshotEnd readKeys(KeyVisitor visitor) throws IOException {
        try (RecordSource source = file.open()) {
            source.next();
            int rows = 0;
            for (SourceRecord next = source.next(); next != null; next = source.next()) {
                MirrorRecord record = outline(next);
                if (record instanceof MirrorRecord.SnapshotEnd end && end.rows() == rows && source.next() == null) {
                    return end;
                }
                if (!(record instanceof MirrorRecord.Row row)) {
                    break;
                }
                visitor.visit(rows, row.key(), row.state() == MirrorRecord.State.PRESENT ? row.digest() : null);
                rows = Math.incrementExact(rows);
            }
        }
        throw new IOException(
                "this snapshot of " + Names.quoted(start.resource()) + " is not as its mapper wrote it, so nothing"
                        + " was changed. Do not split, merge or filter a snapshot's FlowFile on its way to PutGraph");
    }

    /** Null unless it is a record of this snapshot. */
    private @Nullable MirrorRecord outline(SourceRecord read) {
        try {
            boolean mended = read.fields().get(FaultRecords.REASON) != null;
            MirrorRecord record = read.fault() != null ? null : MirrorRecords.decode(read.fields(), null, mended);
            return record != null
                            && record.resource().equals(start.resource())
                            && record.version().equals(start.version())
                    ? record
                    : null;
        } catch (RejectedException e) {
            return null;
        }
    }

    @Override
    public boolean writeRows(RowWriter writer, BitSet unchanged, boolean last) throws IOException, StoreException {
        boolean hadFaults = false;
        if (++readings == 1) {
            stale = unchanged.cardinality();
        }
        try (RecordSource source = file.open()) {
            source.next();
            Batch batch = new Batch(settings);
            int rows = 0;
            for (SourceRecord next = source.next(); next != null; next = source.next()) {
                if (MirrorRecords.isSnapshotEnd(next.fields())) {
                    break;
                }
                if (batch.isFull()) {
                    hadFaults |= write(batch, writer, last);
                }
                if (!unchanged.get(rows++)) {
                    // The snapshot's start has the first place.
                    batch.add(entries.read(next, rows + 1L, receipt));
                }
            }
            return write(batch, writer, last) || hadFaults;
        }
    }

    private boolean write(Batch batch, RowWriter writer, boolean last) throws IOException, StoreException {
        List<Entry> rows = batch.entries().stream()
                .filter(entry -> entry.change instanceof MirrorRecord.Row)
                .toList();
        List<RowOutcome> outcomes = writer.write(rows.stream()
                .map(entry -> (MirrorRecord.Row) Objects.requireNonNull(entry.change))
                .toList());
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).settle(outcomes.get(i));
        }
        boolean hadFaults = false;
        for (Entry entry : batch.entries()) {
            hadFaults |= entry.fault() != null;
            if (entry.isStale) {
                stale += readings == 1
                                && entry.change instanceof MirrorRecord.Row row
                                && row.state() != MirrorRecord.State.REJECTED
                        ? 1
                        : 0;
            } else if (last || entry.fault() == null) {
                entries.report(entry);
            }
        }
        batch.clear();
        return hadFaults;
    }
}
