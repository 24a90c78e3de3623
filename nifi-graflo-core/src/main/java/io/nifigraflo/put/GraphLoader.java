package io.nifigraflo.put;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.FaultRecords;
import io.nifigraflo.record.RejectedException;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.record.WriterForm;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams the graph records of any number of files into a store. A batch may span files, and each file's receipt gets
 * the results of its own records. After a {@link StoreException}, files that are not settled must be sent again. Not
 * safe for concurrent use.
 */
public final class GraphLoader {
    /** Ends a batch of large records early, in rough bytes of heap. */
    private static final long MAX_WEIGHT = 24L << 20;

    private final GraphStore store;
    private final PutSettings settings;
    private final GraphRecordDecoder decoder;
    private final FaultRecords faultRecords = new FaultRecords(true);
    private final WriterForm writerForm = new WriterForm();
    private final List<Entry> batch = new ArrayList<>();
    private final List<Receipt> fullyRead = new ArrayList<>();
    private long weight;

    public GraphLoader(GraphStore store, PutSettings settings) {
        this.store = store;
        this.settings = settings;
        this.decoder = new GraphRecordDecoder(settings.catalog());
    }

    /**
     * Reads a file to its end. Its last records may wait for the next file or for {@link #flush}.
     *
     * @throws IOException if this file cannot be read
     * @throws UncheckedIOException if a receipt fails
     */
    public void add(RecordSource source, Receipt receipt) throws IOException, StoreException {
        long position = 0;
        for (SourceRecord next = source.next(); next != null; next = source.next()) {
            if (batch.size() >= settings.batchSize() || weight > MAX_WEIGHT) {
                flush();
            }
            SourceRecord restored = writerForm.restore(next);
            batch.add(entry(restored, ++position, receipt));
            weight += weight(restored.fields());
        }
        fullyRead.add(receipt);
    }

    /** Drops what is left of a file that cannot be read. It is never settled, and the other files are not affected. */
    public void forget(Receipt receipt) {
        batch.removeIf(entry -> entry.receipt.equals(receipt));
        fullyRead.remove(receipt);
    }

    private Entry entry(SourceRecord source, long position, Receipt receipt) {
        Entry entry = new Entry(receipt, faultRecords.unmark(source.fields(), position));
        String broken = source.fault();
        try {
            if (broken != null) {
                entry.reject(Fault.unreadable(broken));
            } else {
                entry.record = decoder.decode(entry.input.fields(), entry.input.hadReason());
            }
        } catch (RejectedException e) {
            entry.reject(e.fault());
        }
        return entry;
    }

    /** Writes what has been read, and settles the files that have been read to their end. */
    public void flush() throws StoreException {
        BatchWrite.run(batch, store, settings);
        try {
            int settled = 0;
            for (Receipt receipt : fullyRead) {
                while (settled < batch.size() && batch.get(settled).receipt.equals(receipt)) {
                    report(batch.get(settled++));
                }
                receipt.settled();
            }
            for (Entry entry : batch.subList(settled, batch.size())) {
                report(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        batch.clear();
        fullyRead.clear();
        weight = 0;
    }

    private void report(Entry entry) throws IOException {
        Fault fault = entry.fault();
        if (fault != null && entry.isWaiting()) {
            entry.receipt.waiting(
                    entry.input.number(),
                    fault,
                    faultRecords.mark(entry.input, entry.input.hadReason() ? fault.reason() : null));
        } else if (fault != null) {
            entry.receipt.rejected(entry.input.number(), fault, faultRecords.mark(entry.input, fault.reason()));
        } else if (entry.record instanceof EdgeRecord edge) {
            entry.receipt.wroteEdge(edge.relation());
        } else if (entry.record instanceof VertexRecord record
                && (!record.reference() || settings.createsEndpoints())) {
            entry.receipt.wroteVertex(record.vertex().type());
        }
    }

    private static long weight(@Nullable Object value) {
        long sum = 48;
        if (value instanceof String text) {
            sum += 2L * text.length();
        } else if (value instanceof Fields object) {
            for (int i = 0; i < object.size(); i++) {
                sum += 2L * object.names().get(i).length() + weight(object.get(i));
            }
        } else if (value instanceof List<?> items) {
            for (Object item : items) {
                sum += weight(item);
            }
        }
        return sum;
    }
}
