package io.nifigraflo.contract;

import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ledger of a {@link MemoryStore}. */
public final class MemoryLedger implements Ledger {
    private final NavigableMap<String, String> stored = new TreeMap<>();
    private final boolean shared;

    public MemoryLedger(boolean shared) {
        this.shared = shared;
    }

    /** A copy of all entries. */
    public synchronized Map<String, String> entries() {
        return new TreeMap<>(stored);
    }

    @Override
    public synchronized Map<String, String> read(Collection<String> keys) {
        Map<String, String> found = new HashMap<>();
        keys.forEach(key -> found.computeIfAbsent(key, stored::get));
        return found;
    }

    @Override
    public synchronized void write(Map<String, String> entries, OnExisting onExisting) {
        entries.forEach(onExisting == OnExisting.KEEP ? stored::putIfAbsent : stored::put);
    }

    @Override
    public synchronized void remove(Collection<String> keys) {
        keys.forEach(stored::remove);
    }

    @Override
    public synchronized boolean replace(String key, @Nullable String expected, String value) {
        if (Objects.equals(stored.get(key), expected)) {
            stored.put(key, value);
        }
        return value.equals(stored.get(key));
    }

    @Override
    public synchronized Page scan(String section, @Nullable String after, int limit) {
        NavigableMap<String, String> page = new TreeMap<>();
        stored.tailMap(after == null ? section : after, after == null).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(section))
                .filter(entry -> Ledger.section(entry.getKey()).equals(section))
                .limit(limit)
                .forEach(entry -> page.put(entry.getKey(), entry.getValue()));
        return new Page(page, page.size() < limit ? null : page.lastKey());
    }

    @Override
    public boolean isShared() {
        return shared;
    }
}
