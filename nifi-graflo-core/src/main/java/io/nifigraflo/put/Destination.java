package io.nifigraflo.put;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.keys.KeyGuard;
import io.nifigraflo.keys.KeyRules;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.manifest.Schema;
import io.nifigraflo.mirror.ledger.MirrorTurn;
import io.nifigraflo.mirror.ledger.Turns;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An open graph, with what its ledger remembers. Safe for concurrent use. */
public final class Destination {
    private final GraphStore store;
    private final Ledger ledger;
    private final KeyGuard keys;
    private final Waits waits;
    private final SourceFolders folders;
    private final Turns turns;
    private final Map<String, Mirror> mirrors;
    private final AtomicReference<@Nullable StoredEnds> storedEnds = new AtomicReference<>();

    /** Creates what a schema needs, as {@code GraphStoreService} does. */
    @FunctionalInterface
    public interface Opener {
        GraphStore open(GraphSchema schema) throws StoreException;
    }

    private Destination(GraphStore store, Ledger ledger, KeyGuard keys, Manifest manifest) {
        Schema schema = manifest.schema();
        mirrors = manifest.mirrors();
        turns = new Turns(ledger, store.location());
        this.store = store;
        this.ledger = ledger;
        this.keys = keys;
        waits = new Waits(ledger, schema);
        folders = new SourceFolders(store, ledger, schema);
    }

    /** Opens the store only if the manifest keys what is stored as it was keyed, or {@code allowsNewKeys}. */
    public static Destination open(Manifest manifest, boolean allowsNewKeys, Ledger ledger, Opener opener)
            throws StoreException {
        KeyGuard keys = new KeyGuard(new KeyRules(manifest), ledger, allowsNewKeys);
        keys.checkDeclaredTypes();
        MirrorTurn.checkDefinitions(ledger, manifest.mirrors());
        return new Destination(
                RenamingStore.of(opener.open(manifest.schema().forStore()), manifest.schema()), ledger, keys, manifest);
    }

    public GraphStore store() {
        return store;
    }

    Ledger ledger() {
        return ledger;
    }

    KeyGuard keys() {
        return keys;
    }

    List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) throws StoreException {
        keys.admitVertices(vertices);
        return store.writeVertices(vertices, onExisting);
    }

    /** A task that finds them lent out starts its own. */
    StoredEnds borrowEnds(List<Entry> batch) {
        StoredEnds known = storedEnds.getAndSet(null);
        return known != null && known.takeOn(batch) ? known : new StoredEnds(ledger);
    }

    void giveBack(StoredEnds ends) {
        storedEnds.set(ends);
    }

    Turns turns() {
        return turns;
    }

    /** By resource. */
    Map<String, Mirror> mirrors() {
        return mirrors;
    }

    SourceFolders folders() {
        return folders;
    }

    Waits waits() {
        return waits;
    }
}
