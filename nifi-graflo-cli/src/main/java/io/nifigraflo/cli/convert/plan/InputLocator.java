package io.nifigraflo.cli.convert.plan;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.write.ManifestWriter;
import io.nifigraflo.manifest.FileBinding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that a configuration names. It looks only at local folders. */
public final class InputLocator {
    private static final Pattern ADDRESS = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+://");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
    private static final Pattern GLOB_PIECE = Pattern.compile("\\[\\^?[\\w.-]+]|.", Pattern.DOTALL);

    private final @Nullable Path data;
    private final Findings findings;
    private final Map<Path, Path> originals = new HashMap<>();

    /** @param data the folder given as {@code --data} */
    public InputLocator(@Nullable Path data, Findings findings) {
        this.data = data;
        this.findings = findings;
    }

    public static Path localPath(Setting place, String written) {
        String path = written.replaceFirst("^file://", "");
        if (ADDRESS.matcher(path).find()) {
            throw remote(place);
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw place.fault("is not a path: " + e.getReason());
        }
    }

    public static CommandException remote(Setting place) {
        return place.fault("a remote source cannot be carried over; copy the files to a folder and name them there");
    }

    /** The input of exactly one file. */
    public static Source.Input only(Path file) {
        return new Source.Input(folderOf(file), ManifestWriter.regexOfOnly(nameOf(file)), List.of(file), true);
    }

    /** @param configured where the other tool would look: a file, or a glob of file names */
    public Source.Input locate(Setting place, Path configured) {
        Path path = configured.toAbsolutePath().normalize();
        if (path.getNameCount() == 0) {
            throw place.fault("names no file");
        }
        Source.Input input = data == null ? at(place, path) : under(data, place, path);
        if (input.files().isEmpty()) {
            findings.warn(
                    place,
                    "there is no " + nameOf(path) + " in " + input.folder()
                            + (input.bound() ? "; --data names another folder" : ", so it stays unbound"));
        }
        return input;
    }

    /** Prefers the longest tail of the path, so that equal names in different folders stay apart. */
    private Source.Input under(Path folder, Setting place, Path path) {
        Path root = folder.toAbsolutePath().normalize();
        for (int start = 0; start < path.getNameCount(); start++) {
            Path candidate = root.resolve(path.subpath(start, path.getNameCount()));
            if (Files.isDirectory(folderOf(candidate))) {
                Source.Input input = at(place, candidate);
                if (!input.files().isEmpty()) {
                    Path rival = originals.putIfAbsent(candidate, path);
                    if (rival != null && !rival.equals(path)) {
                        throw place.fault("both " + rival + " and " + path + " would be read from " + candidate
                                + "; keep their folders under --data");
                    }
                    return input;
                }
            }
        }
        return new Source.Input(root, regex(nameOf(path)), List.of(), false);
    }

    private static Source.Input at(Setting place, Path path) {
        if (Files.isRegularFile(path)) {
            return only(path);
        }
        Path folder = folderOf(path);
        if (Files.isDirectory(path)) {
            throw place.fault(path + " is a folder; end the path in /* to read its files");
        }
        if (!Files.isDirectory(folder)) {
            if (WILDCARD.matcher(folder.toString()).find()) {
                throw place.fault("a wildcard in a folder's name cannot be carried over; list each folder");
            }
            return new Source.Input(folder, regex(nameOf(path)), List.of(), true);
        }
        String regex = regex(nameOf(path));
        try (Stream<Path> entries = Files.list(folder)) {
            Pattern pattern = Pattern.compile(regex);
            List<Path> files = entries.filter(
                            file -> Files.isRegularFile(file) && FileBinding.matches(pattern, nameOf(file)))
                    .sorted()
                    .toList();
            return new Source.Input(folder, regex, files, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (PatternSyntaxException e) {
            throw place.fault("is not a valid glob");
        }
    }

    private static String regex(String glob) {
        return GLOB_PIECE
                .matcher(glob)
                .results()
                .map(MatchResult::group)
                .map(piece -> switch (piece) {
                    case "*" -> ".*";
                    case "?" -> ".";
                    default -> piece.length() > 2 ? piece : ManifestWriter.literal(piece);
                })
                .collect(Collectors.joining("", "^", "$"));
    }

    public static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
