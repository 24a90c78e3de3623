package io.nifigraflo.store.embedded;

import com.arcadedb.database.RID;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.embedded.Inventory.DocumentTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ledger's entries, for one thread. After an exception, the instance must not be used again. */
final class LedgerEntries {
    private static final DocumentTable TABLE = new DocumentTable("entry", "entries", List.of());
    private static final String VALUE = "value";

    /** Holds a key that was too long to be read back from its stored form. */
    private static final String FULL_KEY = "key";

    private final Tables tables;

    LedgerEntries(Tables tables) {
        this.tables = tables;
        tables.create(TABLE);
    }

    Map<String, String> read(Collection<String> keys) {
        Map<RID, String> found = new HashMap<>();
        for (String key : keys.stream().sorted().toList()) {
            RID stored = tables.withKey(TABLE, storedKey(key));
            if (stored != null) {
                found.put(stored, key);
            }
        }
        Map<String, String> values = HashMap.newHashMap(found.size());
        tables.forEach(
                found.keySet(),
                entry -> values.put(Objects.requireNonNull(found.get(entry.getIdentity())), entry.getString(VALUE)));
        return values;
    }

    /** Returns the keys whose values changed. Keys are quicker to index in their order, and are then quicker to scan. */
    List<String> write(Map<String, String> entries, OnExisting onExisting) {
        return tables.changeEach(
                entries.keySet().stream().sorted().toList(),
                key -> write(key, Objects.requireNonNull(entries.get(key)), onExisting));
    }

    /** Returns the keys that had a value. */
    List<String> remove(Collection<String> keys) {
        return tables.changeEach(keys, key -> {
            RID stored = tables.withKey(TABLE, storedKey(key));
            if (stored != null) {
                tables.load(stored).delete();
            }
            return stored != null;
        });
    }

    boolean replace(String key, @Nullable String expected, String value) {
        String stored = read(List.of(key)).get(key);
        if (!Objects.equals(stored, expected)) {
            return value.equals(stored);
        }
        write(Map.of(key, value), OnExisting.REPLACE);
        return true;
    }

    Ledger.Page scan(String section, @Nullable String after, int limit) {
        String prefix = VertexKeys.of(section);
        // The exclamation mark follows the space, so only this section's keys lie in between.
        List<RID> found = tables.withKeysBetween(TABLE, after == null ? prefix : after, prefix + "!", limit);
        Map<String, String> entries = HashMap.newHashMap(found.size());
        tables.forEach(
                found,
                entry -> entries.put(
                        entry.has(FULL_KEY)
                                ? entry.getString(FULL_KEY)
                                : section + rest(entry.getString(StoredProperties.KEY)),
                        entry.getString(VALUE)));
        return new Ledger.Page(
                entries,
                found.size() < limit ? null : tables.load(found.getLast()).getString(StoredProperties.KEY));
    }

    private boolean write(String key, String value, OnExisting onExisting) {
        String storedKey = storedKey(key);
        RID stored = tables.withKey(TABLE, storedKey);
        if (stored == null) {
            tables.addDocument(
                    TABLE,
                    storedKey.contains(" !")
                            ? Map.of(StoredProperties.KEY, storedKey, VALUE, value, FULL_KEY, key)
                            : Map.of(StoredProperties.KEY, storedKey, VALUE, value));
            return true;
        }
        boolean changes = onExisting != OnExisting.KEEP
                && !value.equals(tables.load(stored).getString(VALUE));
        if (changes) {
            tables.load(stored).modify().set(VALUE, value).save();
        }
        return changes;
    }

    /**
     * The section, a space and the rest, both escaped as a vertex's key is. That keeps them short enough for an index,
     * and leaves only characters that sort after the space.
     */
    private static String storedKey(String key) {
        String section = Ledger.section(key);
        return VertexKeys.of(section) + " " + VertexKeys.of(key.substring(section.length()));
    }

    private static String rest(String storedKey) {
        return String.join("", VertexKeys.parts(storedKey.substring(storedKey.indexOf(' ') + 1)));
    }
}
