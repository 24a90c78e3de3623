package io.nifigraflo.store;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Text by key, which a store keeps beside a graph and never shows as part of it. Safe for concurrent use. There is one
 * for each folder or database, so all schemas that are loaded there share it.
 */
public interface Ledger {

    /** The values of those keys that have one. Creates nothing, not even a database or a folder's files. */
    Map<String, String> read(Collection<String> keys) throws StoreException;

    /**
     * Durable on return. With KEEP the first writer of a key wins, also in a race. When it throws, any part may have
     * been written, and the same call may be made again.
     */
    void write(Map<String, String> entries, OnExisting onExisting) throws StoreException;

    /** Durable on return. Skips the keys that have no value. */
    void remove(Collection<String> keys) throws StoreException;

    /**
     * Sets the value if the key has the expected one, in one step, also between processes. Durable on return.
     *
     * @param expected null for a key without a value
     * @return whether the key now has this value. A call may so be made again, and rivals must give different values
     */
    boolean replace(String key, @Nullable String expected, String value) throws StoreException;

    /**
     * Up to {@code limit} entries of a section, in an order of the store's own. An entry that stays from the first page
     * to the last is seen once, whatever is changed or removed in between. Creates nothing.
     *
     * @param after null for the first page, and then the last page's {@code next}
     */
    Page scan(String section, @Nullable String after, int limit) throws StoreException;

    /** Whether another process can write this graph while this one has it open. */
    boolean isShared();

    /** A key's text before its first slash, or all of it if it has none. */
    static String section(String key) {
        int slash = key.indexOf('/');
        return slash < 0 ? key : key.substring(0, slash);
    }

    /** @param next null on the last page. Any page may be short, or even empty */
    record Page(Map<String, String> entries, @Nullable String next) {}
}
