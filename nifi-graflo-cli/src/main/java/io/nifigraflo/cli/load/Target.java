package io.nifigraflo.cli.load;

import io.nifigraflo.cli.engine.Flow;
import io.nifigraflo.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where {@code load} writes. Its {@code toString} names the place, without secrets. */
sealed interface Target permits ArangoTarget, FolderTarget {

    /** A URL of any scheme, or {@code host:port/database}: neither is meant as a folder. */
    Pattern ADDRESS = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*|([^/]*@)?[\\w.-]+:\\d+(/.*)?", Pattern.DOTALL);

    /** @throws IllegalArgumentException with what is wrong, to follow the option's name; it never repeats a URL */
    static Target parse(String to) {
        if (to.isBlank()) {
            throw new IllegalArgumentException("is empty");
        }
        return ADDRESS.matcher(to).matches() ? ArangoTarget.parse(to) : new FolderTarget(Path.of(to));
    }

    /** Points the {@code load} template's store here. */
    void configure(Flow flow) throws StoreException;

    /** Whether an outage may pass by itself. */
    boolean mayRecover();

    /** What the whole graph holds, where that is known. The engine must have stopped. */
    Optional<Counts> totals() throws IOException;
}
