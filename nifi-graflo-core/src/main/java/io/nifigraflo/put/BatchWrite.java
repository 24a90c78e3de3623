package io.nifigraflo.put;

import io.nifigraflo.claim.ClaimRules;
import io.nifigraflo.claim.Scope;
import io.nifigraflo.fault.Fault;
import io.nifigraflo.flowfile.Changes;
import io.nifigraflo.ledger.LastRefusal;
import io.nifigraflo.ledger.Turns;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.mirror.row.MirrorRecord;
import io.nifigraflo.mirror.write.EventRules;
import io.nifigraflo.mirror.write.MirrorTurn;
import io.nifigraflo.mirror.write.RowOutcome;
import io.nifigraflo.mirror.write.SnapshotWrite;
import io.nifigraflo.mirror.write.StoredFiles;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.write.PutSettings;
import io.nifigraflo.write.WriteCounts;
import io.nifigraflo.write.Writer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Hands a batch or a snapshot to the engine, in turn with all other writers where it depends on what is stored. */
final class BatchWrite {
    private final Destination destination;
    private final PutSettings settings;
    private final ClaimRules rules;

    /** A full batch is followed at once by the next, so one look for a rename serves both. */
    private boolean isAdmitted;

    BatchWrite(Destination destination, PutSettings settings) {
        this.destination = destination;
        this.settings = settings;
        rules = settings.rules();
    }

    /** A batch may span files, and what it removes is counted for the last of them. */
    void write(Batch batch) throws StoreException {
        List<Entry> entries = batch.entries();
        if (entries.isEmpty()) {
            return;
        }
        WriteCounts counts = entries.getLast().receipt.counts();
        if (!batch.isOfMirrors() && !needsTurn(entries)) {
            if (!isAdmitted) {
                destination.admit(counts);
            }
            isAdmitted = false;
            writePlain(entries, new Writer(destination.graph(), settings, null, counts));
            destination.renames().afterWrite();
            isAdmitted = batch.isFull();
            return;
        }
        try (Turns.Turn held = destination.turns().take()) {
            MirrorTurn turn = begin(held, counts);
            if (batch.isOfMirrors()) {
                writeChanges(entries, turn);
            } else {
                writePlain(entries, turn.writer());
            }
            turn.finish(destination.isReviewDue());
        }
    }

    void write(MirrorRecord.SnapshotStart start, SnapshotRecords file, Receipt receipt)
            throws IOException, StoreException {
        try (Turns.Turn held = destination.turns().take()) {
            MirrorTurn turn = begin(held, receipt.counts());
            new SnapshotWrite(turn, start, file).run(receipt.allowsRemovals(), file.changes());
            if (rules.mirror(start.resource()).feed() == Mirror.Feed.FILES) {
                turn.finish(destination.isReviewDue());
            }
        } catch (IOException doubtful) {
            noteRefusal(start.resource(), start.file(), String.valueOf(doubtful.getMessage()));
            throw doubtful;
        }
        if (file.changes().total(Changes.Kind.SNAPSHOTS_PASSED_OVER) > 0) {
            noteRefusal(start.resource(), start.file(), "it was passed over, since a later snapshot had been written");
        }
        receipt.changes().add(file.changes());
    }

    void write(MirrorRecord.Unloading unloading, Receipt receipt) throws IOException, StoreException {
        try (Turns.Turn held = destination.turns().take()) {
            new StoredFiles(begin(held, receipt.counts())).unload(unloading);
        }
    }

    private void noteRefusal(String resource, String file, String reason) throws StoreException {
        LastRefusal.note(destination.graph().ledger(), resource, file, reason);
    }

    private boolean needsTurn(List<Entry> entries) {
        return (!rules.mirrors().isEmpty() || rules.catalog().hasOneTargetEdges())
                && entries.stream()
                        .anyMatch(entry -> entry.record != null && PlainWrite.needsTurn(entry.record, rules));
    }

    private MirrorTurn begin(Turns.Turn held, WriteCounts counts) throws StoreException {
        isAdmitted = false;
        destination.admit(counts);
        return MirrorTurn.begin(new Writer(destination.graph(), settings, held, counts), destination.opener());
    }

    private void writePlain(List<Entry> entries, Writer writer) throws StoreException {
        destination.folders().keepApart(entries);
        StoredEnds storedEnds = destination.borrowEnds(entries);
        PlainWrite.run(entries, writer, storedEnds);
        destination.giveBack(storedEnds);
    }

    /** Versions decide between the records of a batch, so they need not be written in its order. */
    private void writeChanges(List<Entry> entries, MirrorTurn turn) throws StoreException {
        Map<Scope, List<Entry>> byScope = new LinkedHashMap<>();
        EventRules events = new EventRules(turn);
        List<Entry> newSnapshots = new ArrayList<>();
        for (Entry entry : entries) {
            Fault ofAnotherTable = entry.change == null ? null : events.ofAnotherTable(entry.change);
            if (ofAnotherTable != null) {
                entry.reject(ofAnotherTable);
                continue;
            }
            switch (entry.change) {
                case MirrorRecord.Truncation snapshot when snapshot.needsApproval() -> newSnapshots.add(entry);
                case MirrorRecord.Row row
                when row.state() != MirrorRecord.State.REJECTED ->
                    byScope.computeIfAbsent(
                                    Scope.of(
                                            row.resource(),
                                            rules.mirror(row.resource()),
                                            row.origin().file()),
                                    scope -> new ArrayList<>())
                            .add(entry);
                case MirrorRecord.Truncation truncation ->
                    entry.outcome = turn.truncate(truncation) ? null : RowOutcome.Done.STALE;
                case MirrorRecord.Trimming trimming -> turn.trim(trimming);
                case MirrorRecord.FailedFile failed -> noteRefusal(failed.resource(), failed.file(), failed.reason());
                case null, default -> {}
            }
        }
        for (Map.Entry<Scope, List<Entry>> rows : byScope.entrySet()) {
            Entry.settle(rows.getValue(), turn.write(rows.getKey(), Entry.offered(rows.getValue(), "", settings)));
        }
        // Only now are the rows that such a snapshot has as new as it.
        for (Entry entry : newSnapshots) {
            MirrorRecord.Truncation snapshot = (MirrorRecord.Truncation) Objects.requireNonNull(entry.change);
            if (entry.receipt.allowsRemovals()) {
                turn.truncate(snapshot);
            } else {
                Optional.ofNullable(events.rowsLackedBy(snapshot)).ifPresent(entry::reject);
            }
        }
    }
}
