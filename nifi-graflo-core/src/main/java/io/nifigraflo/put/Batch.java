package io.nifigraflo.put;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.write.PutSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that are written together: either graph records, or the records of mirrors. */
final class Batch {
    /** Ends a batch early, in rough bytes of heap. In a small heap, a large batch outlives the young collections. */
    private static final long MAX_WEIGHT =
            Math.min(24L << 20, Runtime.getRuntime().maxMemory() / 40);

    /** A mirror's row is held several times over, with its entries in the ledger. */
    private static final int WEIGHT_OF_MIRRORS = 3;

    private final PutSettings settings;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Receipt> endedFiles = new ArrayList<>();
    private long weight;
    private boolean ofMirrors;

    Batch(PutSettings settings) {
        this.settings = settings;
    }

    List<Entry> entries() {
        return entries;
    }

    /** The files that have been read to their end, and so are settled once this is written. */
    List<Receipt> endedFiles() {
        return endedFiles;
    }

    boolean isOfMirrors() {
        return ofMirrors;
    }

    boolean isFull() {
        return entries.size() >= settings.batchSize() || weight > MAX_WEIGHT;
    }

    /** An entry that was rejected as it was read goes with any other. */
    boolean takes(Entry entry) {
        return entries.isEmpty() || (!isFull() && (entry.fault() != null || ofMirrors == (entry.change != null)));
    }

    void add(Entry entry) {
        entry.sequence = entries.isEmpty() ? 0 : entries.getLast().sequence + 1;
        entries.add(entry);
        ofMirrors |= entry.change != null;
        weight += weight(entry.input.fields()) * (entry.change != null ? WEIGHT_OF_MIRRORS : 1);
    }

    void forget(Receipt receipt) {
        entries.removeIf(entry -> entry.receipt.equals(receipt));
        endedFiles.remove(receipt);
        if (entries.isEmpty()) {
            clear();
        }
    }

    /** Drops the entries. */
    void clear() {
        entries.clear();
        weight = 0;
        ofMirrors = false;
    }

    private static long weight(@Nullable Object value) {
        long sum = 48;
        if (value instanceof String text) {
            sum += 2L * text.length();
        } else if (value instanceof Fields object) {
            sum += 2 * object.names().length();
            for (int i = 0; i < object.size(); i++) {
                sum += weight(object.get(i));
            }
        } else if (!(value instanceof Number) && value instanceof List<?> items) {
            // Numbers are ruled out first, since a failing test for an interface is slow.
            for (Object item : items) {
                sum += weight(item);
            }
        }
        return sum;
    }
}
