package io.nifigraflo.cli.load;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.cli.console.Errors;
import io.nifigraflo.cli.console.Table;
import io.nifigraflo.cli.engine.Outputs;
import io.nifigraflo.cli.input.Input;
import io.nifigraflo.fault.FaultFile;
import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.nifi.flowfile.FlowFile;

/**
 * Gathers the records that were not loaded, and writes them to the user's folder at the end. It replaces no file there:
 * that may be an input of this load, or one that someone is mending.
 */
final class Rejects {

    /** @param reason sums up the faults of the first FlowFile that went into the file */
    record Published(Path file, long records, String reason) {}

    private final Path folder;
    private final Path scratch;
    private final Manifest manifest;
    private final List<Input> inputs;

    /** By their path within the user's folder. Outputs of one name share a file. */
    private final Map<Path, Published> staged = new LinkedHashMap<>();

    Rejects(Path folder, Path scratch, Manifest manifest, List<Input> inputs) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new CommandException(folder + " is a file; name a folder with --rejects");
        }
        requireWritable(folder);
        this.folder = folder;
        this.scratch = scratch;
        this.manifest = manifest;
        this.inputs = inputs;
    }

    /** The folder is made only once there are rejects, but by then it would be too late to learn that it cannot be. */
    private static void requireWritable(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            Files.delete(Files.createTempDirectory(existing, ".nifi-graflo-"));
        } catch (IOException failure) {
            throw unwritable(folder, failure);
        }
    }

    private static CommandException unwritable(Path folder, IOException failure) {
        return new CommandException(
                "cannot write rejects to " + folder + ": " + Errors.describe(failure)
                        + "\nName another folder with --rejects.",
                failure);
    }

    void add(Outputs outputs, FlowFile records) throws IOException {
        Published added = new Published(
                scratch.resolve("rejects-" + staged.size()),
                FlowFiles.number(records, Attributes.RECORD_COUNT),
                FlowFiles.text(records, Attributes.REASON));
        Published file = staged.merge(
                placeOf(records),
                added,
                (first, next) -> new Published(first.file(), first.records() + next.records(), first.reason()));
        try (InputStream in = outputs.read(records);
                OutputStream out = Files.newOutputStream(file.file(), CREATE, APPEND)) {
            in.transferTo(out);
        }
    }

    /** A file's name stays, since it tells the source. A folder tells the resource, where several read that source. */
    private Path placeOf(FlowFile records) {
        List<String> resources =
                manifest.resources().stream().map(Resource::name).toList();
        FaultFile file =
                Objects.requireNonNull(FaultFile.parse(FlowFiles.text(records, Attributes.FILENAME), resources));
        String source = file.source();
        String name = new FaultFile(source, null, file.kind()).filename();
        Stream<String> named = inputs.stream()
                .filter(input -> input.source().equals(source))
                .map(Input::resource)
                .filter(Objects::nonNull);
        Stream<String> bound = manifest.resourcesFor(source).stream();
        boolean shared = Stream.concat(named, bound).distinct().count() > 1;
        return shared && file.kind() != FaultFile.Kind.REFUSED
                ? Path.of(FaultFile.escape(FlowFiles.text(records, Attributes.RESOURCE)), name)
                : Path.of(name);
    }

    /** Writes the files, and warns of each. */
    List<Published> publish(PrintWriter err) {
        List<Published> published = new ArrayList<>();
        for (Map.Entry<Path, Published> entry : staged.entrySet()) {
            Published file = entry.getValue();
            Path target;
            try {
                target = copyToFreePlace(file.file(), entry.getKey());
            } catch (IOException failure) {
                throw unwritable(folder, failure);
            }
            published.add(new Published(target, file.records(), file.reason()));
            Errors.warn(
                    err,
                    new Table.Count(file.records()) + (file.records() == 1 ? " record" : " records") + " set aside in "
                            + target + "\n" + file.reason().indent(2).stripTrailing());
        }
        return published;
    }

    /** Where another file has the place, tries the subfolders 2, 3 and so on. An equal file counts as written. */
    private Path copyToFreePlace(Path content, Path place) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Path target = (attempt == 1 ? folder : folder.resolve(Integer.toString(attempt))).resolve(place);
            try {
                Files.createDirectories(target.toAbsolutePath().getParent());
                return Files.copy(content, target);
            } catch (FileAlreadyExistsException taken) {
                if (!Files.isDirectory(folder)) {
                    throw taken;
                }
                if (Files.isRegularFile(target) && Files.mismatch(content, target) < 0) {
                    return target;
                }
            }
        }
    }
}
