package io.nifigraflo.graph;

/**
 * A number for each of the last vertices, in 16 bytes each and with nothing for the collector to follow. It knows a vertex by
 * its {@linkplain Fingerprints fingerprint}. It may forget any, but always the same ones. Not safe for concurrent use.
 */
public final class RecentVertices {
    /** What a vertex has that was never put, or has been forgotten. */
    public static final long UNKNOWN = 0;

    /** A group is four pairs of a fingerprint and a number, the newest first. */
    private static final int GROUP = 8;

    private static final int FIRST_LENGTH = 512 * GROUP;
    private static final int GROWTH = 16;

    private final int maxLength;
    private long[] table = new long[FIRST_LENGTH];
    private int added;

    /** It starts small, and grows to at most so many bytes. */
    public RecentVertices(long maxBytes) {
        maxLength = Integer.highestOneBit(Math.toIntExact(maxBytes / Long.BYTES));
    }

    public long get(String type, String key) {
        long id = id(type, key);
        int slot = slotOf(id, groupOf(type, key));
        return table[slot] == id ? table[slot + 1] : UNKNOWN;
    }

    /** Returns the number that it had. */
    public long put(String type, String key, long number) {
        long id = id(type, key);
        int group = groupOf(type, key);
        int slot = slotOf(id, group);
        if (table[slot] == id) {
            long before = table[slot + 1];
            table[slot + 1] = number;
            return before;
        }
        if (table.length < maxLength && ++added > table.length / GROUP) {
            grow();
            group = groupOf(type, key);
        }
        System.arraycopy(table, group, table, group + 2, GROUP - 2);
        table[group] = id;
        table[group + 1] = number;
        return UNKNOWN;
    }

    /** Nothing says to which of the new groups an entry belongs, so all get it. Those that are not its own age it out. */
    private void grow() {
        long[] grown = new long[Math.min(maxLength, GROWTH * table.length)];
        for (int start = 0; start < grown.length; start += table.length) {
            System.arraycopy(table, 0, grown, start, table.length);
        }
        table = grown;
    }

    private static long id(String type, String key) {
        return Fingerprints.with(Fingerprints.with(Fingerprints.START, type), key);
    }

    /** Keys that count up lie side by side, which spares the CPU's cache. */
    private int groupOf(String type, String key) {
        int hash = key.hashCode() + type.hashCode();
        return ((hash ^ (hash >>> Short.SIZE)) * GROUP) & (table.length - 1);
    }

    /** Where the id stands, or else its group's last pair. */
    private int slotOf(long id, int group) {
        int slot = group;
        while (slot < group + GROUP - 2 && table[slot] != id) {
            slot += 2;
        }
        return slot;
    }
}
