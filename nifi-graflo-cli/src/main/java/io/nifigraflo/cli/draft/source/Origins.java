package io.nifigraflo.cli.draft.source;

import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.open.RecordSources;
import io.nifigraflo.value.Converter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sets of records in the files. */
public final class Origins {
    private static final Pattern EXTENSIONS = Pattern.compile("(?<=.)(\\.[^.]*)?(\\.gz)?$", Pattern.CASE_INSENSITIVE);
    private static final Pattern HEADER_FILE = Pattern.compile("(?i)(.+?)[-_.]?headers?");
    private static final Pattern PART = Pattern.compile("part[-_.]\\d.*");
    private static final Pattern UNNAMED_SHEET = Pattern.compile("(Sheet|Tabelle|Feuil|Hoja) ?1");
    private static final int MAX_HEADER_LENGTH = 100_000;
    /** Such a name of a list says less than the file's. */
    private static final Set<String> VAGUE =
            Set.of("items", "data", "results", "result", "records", "rows", "value", "values", "features", "hits");

    private final Charset encoding;
    /** neo4j-admin's headers, by the name with which their data files start. */
    private final Map<String, List<String>> headers = new HashMap<>();

    private Origins(Charset encoding) {
        this.encoding = encoding;
    }

    /** @param unreadable is told of each file that is left out for that */
    public static List<Origin> in(Collection<Path> files, Charset encoding, BiConsumer<Path, IOException> unreadable) {
        Origins finder = new Origins(encoding);
        List<Origin> origins = new ArrayList<>();
        for (Path file :
                files.stream().filter(file -> !finder.takeAsHeader(file)).toList()) {
            try {
                origins.addAll(finder.in(file));
            } catch (IOException e) {
                unreadable.accept(file, e);
            } catch (UncheckedIOException e) {
                unreadable.accept(file, Objects.requireNonNull(e.getCause()));
            }
        }
        return origins;
    }

    private boolean takeAsHeader(Path file) {
        Origin whole = new Origin(file, encoding, stem(file), null, null);
        Matcher name = HEADER_FILE.matcher(whole.name());
        try {
            String line = name.matches() && whole.isDelimited()
                    ? whole.top(MAX_HEADER_LENGTH).strip()
                    : "";
            List<String> columns = List.of(line.replace("\"", "").split("[,;|\t]", -1));
            boolean isHeader = line.lines().count() == 1
                    && columns.stream()
                            .anyMatch(column -> !Heading.of(column).role().isEmpty());
            if (isHeader) {
                headers.put(name.group(1), columns);
            }
            return isHeader;
        } catch (IOException e) {
            // The reader meets the same fault, and explains it.
            return false;
        }
    }

    private List<Origin> in(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a file");
        }
        String stem = stem(file);
        Origin whole = new Origin(file, encoding, stem, null, null);
        List<Origin> parts = new ArrayList<>();
        List<String> lists = whole.type() == FileFormat.Type.JSON ? RecordLists.in(file, encoding) : List.of();
        for (String path : lists) {
            String last = path.substring(path.lastIndexOf('.') + 1);
            parts.add(new Origin(file, encoding, lists.size() == 1 && VAGUE.contains(last) ? stem : last, path, null));
        }
        for (String sheet : whole.type() == FileFormat.Type.XLSX ? sheets(file) : List.<String>of()) {
            String name = UNNAMED_SHEET.matcher(sheet).matches() ? stem : sheet;
            parts.add(Headers.settle(new Origin(file, encoding, name, null, sheet)));
        }
        if (!parts.isEmpty()) {
            return parts;
        }
        Optional<String> headed =
                headers.keySet().stream().filter(stem::startsWith).max(Comparator.comparing(String::length));
        if (headed.isPresent()) {
            return List.of(new Origin(file, encoding, headed.get(), null, null)
                    .withColumns(
                            false, headers.getOrDefault(headed.get(), List.of()), "The header is in another file."));
        }
        return List.of(whole.hasCells() ? Headers.settle(whole) : whole);
    }

    private static List<String> sheets(Path file) {
        try {
            return RecordSources.visibleSheets(file);
        } catch (IOException | RuntimeException e) {
            // The reader meets the same fault, and explains it.
            return List.of();
        }
    }

    /** The file's name without its extensions or, if that only says which part it is, the name of the data set's folder. */
    private static String stem(Path file) {
        String stem = Converter.trim(
                EXTENSIONS.matcher(String.valueOf(file.getFileName())).replaceFirst(""));
        Path folder = file.toAbsolutePath().normalize().getParent();
        while (folder != null && String.valueOf(folder.getFileName()).contains("=")) {
            folder = folder.getParent();
        }
        if (folder != null && folder.getFileName() != null && PART.matcher(stem).matches()) {
            return folder.getFileName().toString();
        }
        return stem.isEmpty() ? "records" : stem;
    }
}
