package io.nifigraflo.cli.draft.trial;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.draft.evidence.Inclusions;
import io.nifigraflo.cli.draft.evidence.Keys;
import io.nifigraflo.cli.draft.plan.DraftPlan;
import io.nifigraflo.cli.draft.plan.Survey;
import io.nifigraflo.cli.draft.print.DraftWriter;
import io.nifigraflo.cli.draft.profile.Column;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.profile.Profiler;
import io.nifigraflo.cli.draft.reading.Reading;
import io.nifigraflo.cli.draft.reading.Reshaping;
import io.nifigraflo.manifest.Mirror.Feed;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drafts from files: tries a reading, and while that goes wrong, the next one, which takes one column less for granted. */
public final class Drafter {
    private static final int MAX_RETRIES = 30;

    private final List<Profile> tables;
    private final Inclusions inclusions;
    private final List<String> retreats = new ArrayList<>();
    private int retries;

    private record Attempt(Set<Column> doubted, DraftPlan plan, List<SelfCheck.Trouble> troubles) {
        double harm() {
            return troubles.stream()
                    .filter(SelfCheck.Trouble::isGrave)
                    .mapToDouble(SelfCheck.Trouble::share)
                    .sum();
        }

        /** The choices that may be to blame. */
        Stream<Column> suspects() {
            return plan.tables().stream()
                    .filter(table -> troubles.stream()
                            .anyMatch(trouble -> trouble.isGrave()
                                    && (trouble.table() == null
                                            || table.profile().equals(trouble.table()))))
                    .flatMap(table -> table.choices().reversed().stream())
                    .distinct();
        }
    }

    private Drafter(List<Profile> tables) {
        this.tables = tables;
        this.inclusions =
                new Inclusions(tables.stream().flatMap(Profile::withNested).toList());
    }

    /** @param warnings gets what the manifest also says at its top */
    public static String draft(Collection<Path> files, Charset encoding, @Nullable Feed feed, List<String> warnings) {
        List<Profile> tables = Reshaping.of(Profiler.of(files, encoding, warnings::add));
        if (tables.isEmpty()) {
            throw new CommandException(
                    warnings.isEmpty()
                            ? "the files are only headers, and have no records to draft from"
                            : String.join("\n", warnings));
        }
        Drafter drafter = new Drafter(tables);
        Attempt best = drafter.improved(drafter.attempt(Set.of()));
        warnings.addAll(drafter.retreats);
        best.troubles().forEach(trouble -> warnings.add(trouble.message()));
        Survey survey = new Survey(best.plan(), Long.MAX_VALUE);
        warnings.addAll(Islands.in(best.plan()));
        warnings.addAll(best.plan().doubts());
        if (feed == Feed.FILES) {
            warnings.addAll(keysOfOneFile(best.plan(), new Keys(tables, best.doubted())));
        }
        return DraftWriter.write(best.plan(), survey, feed, warnings).text();
    }

    /** One day's file cannot show whether a column that is not named as an id starts anew the next day. */
    private static List<String> keysOfOneFile(DraftPlan plan, Keys keys) {
        return plan.tables().stream()
                .filter(table -> table.profile().origins().size() == 1
                        && !table.node().isEnd()
                        && !table.addsToAnother()
                        && !table.rowKey().isEmpty()
                        && keys.namedId(table.profile()) == null)
                .map(table -> table.profile().name() + ": a later file's row overwrites one with the same "
                        + String.join(" and ", table.rowKey()) + ". If it should not, draft from two files.")
                .toList();
    }

    private Attempt attempt(Set<Column> doubted) {
        DraftPlan plan = Reading.of(tables, inclusions, doubted);
        DraftWriter.Draft draft = DraftWriter.write(plan, new Survey(plan, SelfCheck.RECORDS), null, List.of());
        return new Attempt(doubted, plan, SelfCheck.of(draft));
    }

    private Attempt improved(Attempt best) {
        for (Column suspect : best.suspects().toList()) {
            Set<Column> doubted = new LinkedHashSet<>(best.doubted());
            if (doubted.add(suspect) && retries++ < MAX_RETRIES) {
                Attempt next = attempt(doubted);
                if (next.harm() < best.harm() - SelfCheck.SOME) {
                    best.troubles().stream()
                            .filter(trouble -> !next.troubles().contains(trouble))
                            .limit(1)
                            .forEach(trouble -> retreats.add(suspect.name()
                                    + " is left a plain property. A first try gave: " + trouble.message()));
                    return improved(next);
                }
            }
        }
        return best;
    }
}
