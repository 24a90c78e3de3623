package io.nifigraflo.cli.draft.trial;

import io.nifigraflo.cli.check.Census;
import io.nifigraflo.cli.console.Errors;
import io.nifigraflo.cli.draft.plan.Typing;
import io.nifigraflo.cli.draft.print.DraftWriter;
import io.nifigraflo.cli.draft.profile.Profile;
import io.nifigraflo.cli.draft.source.Origin;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.Manifests;
import io.nifigraflo.mapping.FileMapping;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.MappingRun;
import io.nifigraflo.mapping.Source;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.read.SourceRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a draft on the first records of its files, as {@code check} would, and says what goes wrong. */
final class SelfCheck {
    static final int RECORDS = 5000;

    /** Of a table in parts, so many files are tried, since ids may start anew in each. */
    private static final int PARTS = 2;

    private static final long MEMORY = 24L << 20;
    /** Real data has the odd bad row. Trouble in more than so many says that the reading is wrong. */
    static final double SOME = 0.05;

    /**
     * @param table null if it is no one table's
     * @param share of the records, how many it concerns
     */
    record Trouble(@Nullable Profile table, String message, double share) {
        boolean isGrave() {
            return share > SOME;
        }
    }

    private SelfCheck() {}

    static List<Trouble> of(DraftWriter.Draft draft) {
        Mapping mapping;
        try {
            mapping = Mapping.compile(Manifests.parse(draft.text()));
        } catch (ManifestException e) {
            return List.of(new Trouble(
                    null,
                    "the draft must be mended before it loads: " + e.getMessage(),
                    draft.resources().size()));
        }
        List<Trouble> troubles = new ArrayList<>();
        Census census = new Census(mapping, MEMORY);
        draft.resources()
                .forEach((resource, input) -> input.origins().stream()
                        .limit(PARTS)
                        .forEach(origin -> {
                            Profile profile = input.table().profile();
                            long merged = census.conflicts().overwrites();
                            List<String> known = census.conflicts().lines();
                            try {
                                MappingRun run = run(mapping, resource, origin, census);
                                double records = Math.max(1, run.records() - run.filtered());
                                long faults =
                                        run.rejected().count() + run.unmatched().count();
                                Stream.concat(run.rejected().sentences().stream(), run.unmatched().sentences().stream())
                                        .findFirst()
                                        .ifPresent(first -> troubles.add(new Trouble(
                                                profile,
                                                resource + ": " + faults + " of " + (long) records
                                                        + " records tried do not load; " + first,
                                                faults / records)));
                                // One duplicate says nothing, however few the records are.
                                double share = (census.conflicts().overwrites() - merged - 1) / records;
                                census.conflicts().lines().stream()
                                        .filter(line -> !known.contains(line))
                                        .findFirst()
                                        .ifPresent(first -> troubles.add(new Trouble(
                                                profile,
                                                resource
                                                        + ": rows that differ give one vertex, and the last value stays; "
                                                        + first,
                                                Math.min(1, share))));
                            } catch (IOException e) {
                                troubles.add(new Trouble(
                                        profile, origin.file() + " does not load: " + Errors.describe(e), 1));
                            }
                        }));
        // The first records of a table with several types may lack some, which would then seem empty.
        if (draft.resources().values().stream()
                .map(input -> input.table().node())
                .allMatch(node -> node.isEnd() || node.typing instanceof Typing.Fixed)) {
            census.twins().forEach(line -> troubles.add(new Trouble(null, line, 1)));
        }
        return troubles;
    }

    private static MappingRun run(Mapping mapping, String resource, Origin origin, Census census) throws IOException {
        FileMapping file = new FileMapping(
                mapping.resource(resource).orElseThrow(),
                origin.format(),
                origin.filename(),
                origin.folder(),
                new Source(origin.filename(), null, false));
        return file.map(
                () -> Files.newInputStream(origin.file()),
                in -> firstReadable(file.builtInReader(null).records(in)),
                census);
    }

    /** What cannot be read is not the draft's fault, and has been reported. */
    private static RecordSource firstReadable(RecordSource all) {
        return new RecordSource() {
            private int read;

            @Override
            public @Nullable SourceRecord next() throws IOException {
                while (read++ < RECORDS) {
                    SourceRecord record = all.next();
                    if (record == null || record.fault() == null) {
                        return record;
                    }
                }
                return null;
            }

            @Override
            public void close() throws IOException {
                all.close();
            }
        };
    }
}
