package io.nifigraflo.cli.input;

import io.nifigraflo.fault.FaultFile;
import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.ResourceMapping;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param resource the resource that maps it; null for a file of graph records, which needs no mapping, and empty for a
 *     Debezium stream that several resources map together
 * @param faults what its name says, if it holds records that were turned away
 * @param folder the name by which its folder goes, for generated ids
 */
public record Input(
        @Nullable String resource, Path file, @Nullable FaultFile faults, String folder) {

    public String filename() {
        return String.valueOf(file.getFileName());
    }

    public boolean isSnapshotOf(@Nullable String name, Manifest manifest) {
        Mirror mirror = manifest.mirrors().get(name);
        return faults == null
                && Objects.equals(resource, name)
                && mirror != null
                && mirror.feed() == Mirror.Feed.SNAPSHOTS;
    }

    /** Only for a file that is mapped. */
    public ResourceMapping mapping(Mapping mapping) {
        return mapping.resource(Objects.requireNonNull(resource))
                .or(() -> mapping.sharedStream(source()))
                .orElseThrow();
    }

    /** The name of the file that its records first came in. */
    public String source() {
        return faults == null ? filename() : faults.source();
    }
}
