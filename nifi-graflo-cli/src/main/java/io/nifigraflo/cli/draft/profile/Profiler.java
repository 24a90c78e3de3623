package io.nifigraflo.cli.draft.profile;

import io.nifigraflo.cli.console.Errors;
import io.nifigraflo.cli.draft.source.Flattener;
import io.nifigraflo.cli.draft.source.Origin;
import io.nifigraflo.cli.draft.source.Origins;
import io.nifigraflo.cli.draft.source.Rows;
import io.nifigraflo.graph.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Profiles the files, and takes those as one table that differ only by the numbers in their names. */
public final class Profiler {
    private static final Pattern NUMBERS = Pattern.compile("(?i)[-_. ]*((part|chunk|page)[-_ ]?)?\\(?\\d+\\)?");
    private static final int RECORDS_LOOKED_AT = 50;

    private final Consumer<String> warnings;
    private final Set<Path> accountedFor = new HashSet<>();

    private record Part(Origin origin, String table, Set<String> fields) {
        /** The records of JSON may each leave out some fields. */
        boolean isOfOneTableWith(Part other) {
            long common = fields.stream().filter(other.fields::contains).count();
            return table.equalsIgnoreCase(other.table)
                    && (origin.hasCells()
                            ? fields.equals(other.fields)
                            : common * 2 > Math.max(fields.size(), other.fields.size()));
        }
    }

    private Profiler(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** @param warnings is told of each file that is left out, or that has records which cannot be read */
    public static List<Profile> of(Collection<Path> files, Charset encoding, Consumer<String> warnings) {
        Profiler profiler = new Profiler(warnings);
        List<Origin> origins = Origins.in(files, encoding, profiler::leaveOut);
        origins.stream()
                .filter(Origin::lacksHeader)
                .forEach(origin ->
                        warnings.accept(origin.file() + " seems to have no header, so its columns are only numbered"));
        List<List<Part>> tables = new ArrayList<>();
        origins.stream()
                .flatMap(profiler::peek)
                .forEach(part -> tables.stream()
                        .filter(parts -> parts.getFirst().isOfOneTableWith(part))
                        .findFirst()
                        .ifPresentOrElse(parts -> parts.add(part), () -> tables.add(new ArrayList<>(List.of(part)))));
        List<Profile> profiles = new ArrayList<>();
        for (List<Part> parts : tables) {
            String whole = parts.getFirst().origin().name();
            String name =
                    parts.size() > 1 ? parts.getFirst().table() : whole.replaceFirst("(?<=\\p{L})(_\\d+){2,}$", "");
            profiler.profile(
                            name.isEmpty() ? whole : name,
                            parts.stream().map(Part::origin).toList())
                    .ifPresent(profiles::add);
        }
        // A workbook may have empty sheets beside its tables.
        origins.stream()
                .map(Origin::file)
                .filter(profiler.accountedFor::add)
                .forEach(file -> warnings.accept(file + " has no records to draft from"));
        return profiles;
    }

    /** Reads tables again, as one. */
    public static Profile together(String name, List<Profile> parts) {
        List<Origin> origins =
                parts.stream().flatMap(part -> part.origins().stream()).toList();
        return Profile.of(name, origins, Rows.of(origins, true));
    }

    private void leaveOut(Path file, IOException fault) {
        accountedFor.add(file);
        warnings.accept(file + ": " + Errors.describe(fault));
    }

    private Stream<Part> peek(Origin origin) {
        Set<String> fields = new HashSet<>();
        try {
            Rows.of(List.of(origin), false)
                    .forEach(RECORDS_LOOKED_AT, row -> fields.addAll(row.names().asList()));
        } catch (UncheckedIOException e) {
            leaveOut(origin.file(), Objects.requireNonNull(e.getCause()));
            return Stream.empty();
        }
        String table = NUMBERS.matcher(origin.name()).replaceAll("").replaceFirst("^[-_. ]+", "");
        return Stream.of(new Part(origin, table, fields));
    }

    private Optional<Profile> profile(String name, List<Origin> parts) {
        List<Origin> readable = new ArrayList<>(parts);
        Profile first = new Profile(name, parts, Rows.of(parts, true));
        readable.removeIf(origin -> !readWarily(origin, first::observe));
        List<Origin> declared = NullMarks.declaredFor(first, readable);
        Profile table = first.isTooWide() || !declared.equals(parts)
                ? Profile.of(name, declared, Rows.of(declared, !first.isTooWide()))
                : first;
        if (table.isTooWide()) {
            declared.forEach(origin -> leaveOut(
                    origin.file(),
                    new IOException("it has more than " + Profile.MAX_COLUMNS + " columns, too many for a draft")));
        }
        if (table.isTooWide() || table.columns().isEmpty()) {
            return Optional.empty();
        }
        declared.forEach(origin -> accountedFor.add(origin.file()));
        return Optional.of(table);
    }

    /** Returns whether the file could be read to its end. */
    private boolean readWarily(Origin origin, Consumer<Fields> action) {
        List<String> firstFault = new ArrayList<>();
        try {
            origin.read(Long.MAX_VALUE, record -> {
                if (record.fault() == null) {
                    action.accept(Flattener.flatten(record.fields(), true));
                } else if (firstFault.isEmpty()) {
                    firstFault.add(record.fault());
                }
            });
        } catch (UncheckedIOException e) {
            leaveOut(origin.file(), Objects.requireNonNull(e.getCause()));
            return false;
        }
        firstFault.forEach(
                fault -> warnings.accept(origin.file() + " has records that cannot be read; the first is on " + fault));
        return true;
    }
}
