package io.nifigraflo.cli.draft.evidence;

import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the references to a key of several columns. */
record CombinedReferences(Inclusions inclusions, Set<Column> doubted) {
    /**
     * The columns are named like the key's, and have its values together. One of them may add a role, as
     * {@code home_team} and {@code away_team} do beside {@code season}.
     */
    List<Reference> from(Profile table, Key key) {
        List<List<Column>> choices =
                key.columns().stream().map(part -> namedLike(part, table)).toList();
        if (table.equals(key.table())
                || choices.stream().anyMatch(List::isEmpty)
                || choices.stream().filter(some -> some.size() > 1).count() > 1) {
            return List.of();
        }
        return IntStream.range(0, choices.stream().mapToInt(List::size).max().orElse(0))
                .mapToObj(role -> choices.stream()
                        .map(some -> some.get(role % some.size()))
                        .toList())
                .filter(columns -> Set.copyOf(columns).size() == columns.size())
                .flatMap(columns -> confirmed(table, columns, key).stream())
                .toList();
    }

    private List<Column> namedLike(Column part, Profile table) {
        List<Column> usable = table.columns().stream()
                .filter(column -> column.isScalar() && !doubted.contains(column))
                .toList();
        return usable.stream()
                .filter(column -> Words.isSameKind(Naming.subject(column), Naming.subject(part)))
                .findFirst()
                .map(List::of)
                .orElseGet(() -> usable.stream()
                        .filter(column -> Naming.addsRole(column, part))
                        .toList());
    }

    private Optional<Reference> confirmed(Profile table, List<Column> columns, Key key) {
        boolean isNamed = key.columns().stream()
                .anyMatch(part ->
                        Words.isSameKind(Naming.subject(part), key.table().name()));
        boolean isLikely = (isNamed || columns.size() > 2 || table.varietyInHead(columns) < References.MOST)
                && key.table().isUnique(key.columns());
        double share = isLikely ? inclusions.share(table, columns, key) : 0;
        Naming.Clue clue = isNamed ? Naming.Clue.TABLE_NAME : Naming.Clue.KEY_NAME;
        return share < References.MOST
                ? Optional.empty()
                : Optional.of(new Reference(table, columns, key, clue, share, List.of()));
    }
}
