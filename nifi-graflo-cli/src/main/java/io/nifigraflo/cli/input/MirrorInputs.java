package io.nifigraflo.cli.input;

import io.nifigraflo.cli.console.CommandException;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Settles what several inputs mean for mirrors: one stream for several resources, or several files for one snapshot. */
final class MirrorInputs {
    private MirrorInputs() {}

    /** @param skipped is told of each file that a later snapshot makes pointless */
    static List<Input> settle(List<Input> given, Manifest manifest, Consumer<Input> skipped) {
        List<Input> inputs = new ArrayList<>(
                given.stream().map(input -> asStream(input, given, manifest)).toList());
        Set<Input> streams = new HashSet<>();
        inputs.removeIf(input -> "".equals(input.resource()) && !streams.add(input));
        manifest.mirrors().forEach((resource, mirror) -> {
            List<Input> snapshots = inputs.stream()
                    .filter(input -> input.isSnapshotOf(resource, manifest))
                    .toList();
            if (snapshots.size() > 1 && mirror.files() == null) {
                throw new CommandException(
                        snapshots.size() + " files are for the resource " + Names.quoted(resource)
                                + ", each of which would be the whole table: "
                                + snapshots.getFirst().file() + ", "
                                + snapshots.get(1).file()
                                + (snapshots.size() > 2 ? " and more" : "")
                                + ".\nIn its mirror, write files: latest to take the last, or files: parts to take them as one table.");
            }
            if (snapshots.size() > 1 && mirror.files() == Mirror.Files.LATEST) {
                for (Input older : snapshots.subList(0, snapshots.size() - 1)) {
                    inputs.remove(older);
                    skipped.accept(older);
                }
            }
        });
        return inputs;
    }

    private static Input asStream(Input input, List<Input> all, Manifest manifest) {
        List<String> sharing = manifest.sharingStream(input.source());
        List<@Nullable String> named = all.stream()
                .filter(other -> other.file().equals(input.file()))
                .<@Nullable String>map(Input::resource)
                .toList();
        return !sharing.isEmpty() && new HashSet<>(named).equals(Set.copyOf(sharing))
                ? new Input("", input.file(), input.faults(), input.folder())
                : input;
    }
}
