package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Columns whose values lie within a key.
 *
 * @param share how many of their different values the key has
 * @param nullIds values such as {@code 0} that the key lacks, and that are taken to mean none
 */
public record Reference(
        Profile table, List<Column> columns, Key key, Naming.Clue clue, double share, List<String> nullIds) {
    /** The column that stands for it. Of several, that is one with a role, since other references may share the rest. */
    public Column column() {
        if (columns.size() == 1) {
            return columns.getFirst();
        }
        return IntStream.range(0, columns.size())
                .filter(i -> !Words.isSameKind(
                        Naming.subject(columns.get(i)),
                        Naming.subject(key.columns().get(i))))
                .mapToObj(columns::get)
                .findFirst()
                .orElse(columns.getFirst());
    }

    public Profile target() {
        return key.table();
    }
}
