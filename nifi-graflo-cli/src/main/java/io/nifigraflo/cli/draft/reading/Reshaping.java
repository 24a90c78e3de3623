package io.nifigraflo.cli.draft.reading;

import io.nifigraflo.cli.draft.evidence.Keys;
import io.nifigraflo.cli.draft.evidence.Naming;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.profile.Profiler;
import io.nifigraflo.cli.draft.source.Words;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one table of each sort of thing: joins the parts of one, parts a file with two, and unfolds trees. */
public final class Reshaping {
    /** So many columns may be the same in two tables by chance. */
    private static final int FEW_COLUMNS = 4;

    private static final int MANY_COLUMNS = 12;

    private Reshaping() {}

    public static List<Profile> of(List<Profile> files) {
        List<List<Profile>> groups = new ArrayList<>();
        files.forEach(file -> groups.stream()
                .filter(group -> group.stream().allMatch(other -> arePartsOfOne(other, file)))
                .findFirst()
                .ifPresentOrElse(group -> group.add(file), () -> groups.add(new ArrayList<>(List.of(file)))));
        return groups.stream()
                .map(group -> group.size() == 1 ? group.getFirst() : Profiler.together(commonName(group), group))
                .flatMap(Reshaping::split)
                .map(Reshaping::unfolded)
                .toList();
    }

    private static @Nullable Column idOf(Profile table) {
        return new Keys(List.of(), Set.of()).namedId(table);
    }

    /** Tables with the same columns and other ids are one, if they have a word in common or too many columns for chance. */
    private static boolean arePartsOfOne(Profile one, Profile other) {
        List<String> names = namesOf(one);
        List<String> others = namesOf(other);
        long common = names.stream().filter(others::contains).count();
        boolean areAlike = common >= MANY_COLUMNS
                ? common >= 0.8 * Math.max(names.size(), others.size())
                : names.equals(others)
                        && (one.name().equals(other.name())
                                || (common > 2 && !Collections.disjoint(Words.of(one.name()), Words.of(other.name()))));
        if (!areAlike) {
            return false;
        }
        Column id = idOf(one);
        // Without an id, some other column must tell the parts apart, as a date does. Edges may lead to different
        // types.
        Stream<Column> telling = id != null
                ? Stream.of(id).filter(unused -> id.heading().role().isEmpty())
                : one.columns().stream()
                        .filter(column -> haveTheSameColumns(one, other)
                                && column.type() != Scalar.DOUBLE
                                && Roles.justEnds(one).isEmpty());
        return telling.anyMatch(column -> {
            Column same = other.column(column.name());
            return same != null && column.isScalar() && column.sample().overlap(same.sample()) == 0;
        });
    }

    /** And more than chance would give them. */
    static boolean haveTheSameColumns(Profile one, Profile other) {
        return one.columns().size() > FEW_COLUMNS
                && namesOf(one).equals(namesOf(other))
                && !one.origins().getFirst().lacksHeader();
    }

    private static List<String> namesOf(Profile table) {
        return table.columns().stream().map(Column::name).toList();
    }

    private static String commonName(List<Profile> group) {
        List<String> words = new ArrayList<>(Words.of(group.getFirst().name()));
        group.forEach(table -> words.retainAll(Words.of(table.name())));
        return words.isEmpty() ? group.getFirst().name() : String.join("_", words);
    }

    /** The rows of vertices and the rows of edges, if the table has both. */
    private static Stream<Profile> split(Profile table) {
        List<Column> ends = Roles.justEnds(table);
        if (ends.isEmpty() || ends.getFirst().filled() == table.count()) {
            return Stream.of(table);
        }
        Profile vertices = table.where(ends.getFirst(), false);
        Column id = idOf(vertices);
        if (id == null) {
            return Stream.of(table);
        }
        // Rows that have the edges' ids and types are only edges without an end.
        Profile edges = table.where(ends.getFirst(), true);
        boolean areOfAnotherSort = edges.column(id.name()) == null
                || vertices.columns().stream()
                        .filter(TypeColumns::isNamedAsType)
                        .anyMatch(type -> {
                            Column edgeType = edges.column(type.name());
                            return edgeType == null || Collections.disjoint(type.kinds(), edgeType.kinds());
                        });
        return areOfAnotherSort ? Stream.of(vertices, edges) : Stream.of(table);
    }

    /** Takes as rows of its own the objects that are like its rows, and hold more of them in turn. */
    private static Profile unfolded(Profile given) {
        Column id = idOf(given);
        Profile table = given.columns().stream()
                .filter(column -> {
                    Profile below = given.nestedIn(column);
                    return below != null
                            && (id == null
                                    ? below.column(column.name()) != null && !given.isNested()
                                    : below.column(id.name()) != null
                                            && (below.column(column.name()) != null || Naming.meansOwnKind(column)));
                })
                .findFirst()
                .map(given::withDescendantsIn)
                .orElse(given);
        for (Column column : table.columns()) {
            Profile objects = table.nestedIn(column);
            if (objects != null) {
                table.replaceNested(column, unfolded(objects));
            }
        }
        return table;
    }
}
