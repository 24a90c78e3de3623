package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import java.util.List;

/**
 * Columns whose values lie within a key.
 *
 * @param share how many of their different values the key has
 * @param nullIds values such as {@code 0} that the key lacks, and that are taken to mean none
 */
public record Reference(
        Profile table, List<Column> columns, Key key, Naming.Clue clue, double share, List<String> nullIds) {
    /** The first, which is mostly the only one. */
    public Column column() {
        return columns.getFirst();
    }

    public Profile target() {
        return key.table();
    }
}
