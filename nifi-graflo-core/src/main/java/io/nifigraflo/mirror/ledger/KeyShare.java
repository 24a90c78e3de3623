package io.nifigraflo.mirror.ledger;

import io.nifigraflo.graph.Fingerprints;
import io.nifigraflo.mirror.row.ShortDigest;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a snapshot's rows, or of one share of them if there are too many to hold. Keys and contents are held as
 * 64 bits of their digests.
 */
final class KeyShare {
    /** With these, the table takes 40 MB. */
    static final int MAX_KEYS = 1_500_000;

    private static final int FIRST_SLOTS = 1024;
    private static final long EMPTY = 0;

    private final int maxKeys;
    private final int share;
    private int shares;
    private long[] keys = new long[FIRST_SLOTS];
    private long[] contents = new long[FIRST_SLOTS];
    private int[] rows = new int[FIRST_SLOTS];
    private int size;

    /** The first share halves itself whenever it is full, and so finds out how many there are. */
    KeyShare(int share, int shares, int maxKeys) {
        this.share = share;
        this.shares = shares;
        this.maxKeys = maxKeys;
    }

    int shares() {
        return shares;
    }

    /** False if the key is there already, with another content. A null content differs from none. */
    boolean add(String ledgerKey, @Nullable String content, int row) {
        long key = bits(ledgerKey);
        if (!covers(key)) {
            return true;
        }
        long given = contentBits(content);
        int slot = slotOf(key);
        if (keys[slot] == key) {
            return given == EMPTY || contents[slot] == EMPTY || contents[slot] == given;
        }
        keys[slot] = key;
        contents[slot] = given;
        rows[slot] = row;
        if (++size > maxKeys && share == 0) {
            shares *= 2;
            rebuild(keys.length);
        } else if (size > keys.length / 8 * 7) {
            rebuild(2 * keys.length);
        }
        return true;
    }

    /** Whether the key belongs to this share, and no row has it. */
    boolean lacks(String ledgerKey) {
        long key = bits(ledgerKey);
        return covers(key) && keys[slotOf(key)] != key;
    }

    /** The first row that has this key, if it has this very content. */
    OptionalInt rowWith(String ledgerKey, @Nullable String content) {
        long key = bits(ledgerKey);
        int slot = slotOf(key);
        return content != null && keys[slot] == key && contents[slot] == contentBits(content)
                ? OptionalInt.of(rows[slot])
                : OptionalInt.empty();
    }

    boolean covers(String ledgerKey) {
        return covers(bits(ledgerKey));
    }

    private boolean covers(long key) {
        return ((key >>> Integer.SIZE) & (shares - 1)) == share;
    }

    private int slotOf(long key) {
        int slot = (int) key & (keys.length - 1);
        while (keys[slot] != EMPTY && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void rebuild(int slots) {
        long[] oldKeys = keys;
        long[] oldContents = contents;
        int[] oldRows = rows;
        rows = new int[slots];
        keys = new long[slots];
        contents = new long[slots];
        size = 0;
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != EMPTY && covers(oldKeys[i])) {
                int slot = slotOf(oldKeys[i]);
                keys[slot] = oldKeys[i];
                contents[slot] = oldContents[i];
                rows[slot] = oldRows[i];
                size++;
            }
        }
    }

    private static long contentBits(@Nullable String content) {
        return content == null ? EMPTY : Fingerprints.with(Fingerprints.START, content) | 1;
    }

    /** Takes a text that ends in a {@link ShortDigest}. */
    private static long bits(String digested) {
        long bits = ShortDigest.bits(digested.substring(digested.lastIndexOf('/') + 1));
        return bits == EMPTY ? 1 : bits;
    }
}
