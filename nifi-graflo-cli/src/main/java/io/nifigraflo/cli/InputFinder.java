package io.nifigraflo.cli;

import io.nifigraflo.manifest.FileBinding;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Resource;
import io.nifigraflo.text.Names;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Works out which files to read, and which resources map them. */
final class InputFinder {
    private final Manifest manifest;
    private final CommandLine command;
    private final List<String> resources;

    InputFinder(Manifest manifest, CommandLine command) {
        this.manifest = manifest;
        this.command = command;
        this.resources = manifest.resources().stream().map(Resource::name).toList();
    }

    static void requireFile(Path path) throws IOException {
        path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        if (Files.isDirectory(path)) {
            throw new CommandException(path + " is a folder, not a file");
        }
    }

    /** The files that the manifest's bindings match: binding by binding, and then by name. */
    List<Input> bound(Path manifestPath) throws IOException {
        if (manifest.bindings().isEmpty()) {
            throw wrongUsage("the manifest binds no files, so name them as RESOURCE=FILE");
        }
        Set<Input> inputs = new LinkedHashSet<>();
        for (FileBinding binding : manifest.bindings()) {
            Path folder = manifestPath.resolveSibling(binding.folder());
            List<Path> files = matches(binding, folder, manifestPath);
            if (files.isEmpty()) {
                Errors.warn(
                        command.getErr(),
                        "no file in %s matches %s, the binding of the resource %s"
                                .formatted(
                                        folder.toAbsolutePath().normalize(),
                                        binding.regex(),
                                        Names.quoted(binding.resource())));
            }
            for (Path file : files) {
                requireFile(file);
                inputs.add(new Input(binding.resource(), file));
            }
        }
        if (inputs.isEmpty()) {
            throw new CommandException("the manifest's bindings match no file");
        }
        return List.copyOf(inputs);
    }

    private static List<Path> matches(FileBinding binding, Path folder, Path manifestPath) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Path manifestFile = manifestPath.toAbsolutePath().normalize();
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !Files.isDirectory(file) && isBound(binding, file))
                    .filter(file -> !file.toAbsolutePath().normalize().equals(manifestFile))
                    .sorted()
                    .toList();
        }
    }

    /** Hidden files and the rejects of an earlier load are read only when they are named. */
    private static boolean isBound(FileBinding binding, Path file) {
        String name = String.valueOf(file.getFileName());
        return !name.startsWith(".")
                && !RejectFiles.isReject(name)
                && binding.regex().matcher(name).find();
    }

    /** The inputs for arguments of the form {@code RESOURCE=FILE} or {@code FILE}. */
    List<Input> named(List<String> arguments) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            String prefix = argument.substring(0, Math.max(equals, 0));
            boolean hasResource = resources.contains(prefix);
            if (!hasResource && equals >= 0 && !Files.exists(Path.of(argument))) {
                throw wrongUsage(
                        "the manifest has no resource " + Names.quoted(prefix) + Names.suggestion(prefix, resources));
            }
            if (hasResource && argument.length() == equals + 1) {
                throw wrongUsage(argument + " names no file");
            }
            Path file = Path.of(hasResource ? argument.substring(equals + 1) : argument);
            requireFile(file);
            if (RejectFiles.holdsGraphRecords(file.toString())) {
                inputs.add(new Input(null, file));
            } else {
                (hasResource ? List.of(prefix) : resourcesOf(file))
                        .forEach(resource -> inputs.add(new Input(resource, file)));
            }
        }
        return inputs;
    }

    private List<String> resourcesOf(Path file) {
        String name = String.valueOf(file.getFileName());
        if (RejectFiles.isReject(name)) {
            for (String resource : resources) {
                if (file.toAbsolutePath().endsWith(Path.of(RejectFiles.folderOf(resource), name))) {
                    return List.of(resource);
                }
            }
        }
        List<String> bound = manifest.bindings().stream()
                .filter(binding ->
                        binding.regex().matcher(RejectFiles.source(name)).find())
                .map(FileBinding::resource)
                .distinct()
                .toList();
        if (bound.isEmpty() && resources.size() != 1) {
            throw wrongUsage("no binding matches " + name + ", so name its resource, as in RESOURCE=" + file);
        }
        return bound.isEmpty() ? resources : bound;
    }

    private ParameterException wrongUsage(String problem) {
        return new ParameterException(command, problem + "\nThe resources: " + String.join(", ", resources));
    }
}
