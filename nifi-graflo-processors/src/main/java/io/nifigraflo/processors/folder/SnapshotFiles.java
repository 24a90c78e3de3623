package io.nifigraflo.processors.folder;

import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.Mirror;
import io.nifigraflo.manifest.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which files are a mirror's snapshots. Such a file removes the rows that it lacks, so neither the first part of
 * one nor an outdated one may be read.
 *
 * @param manifest null if it is not known, and then any file may be a snapshot
 * @param mapEveryFile the resources that map a file whatever its name
 */
record SnapshotFiles(@Nullable Manifest manifest, List<String> mapEveryFile) {

    boolean mayInclude(FileVersion file) {
        return manifest == null
                ? !SaveRejects.isRejectFile(file.name())
                : !mirrorsOf(file).isEmpty();
    }

    /** The resources that are known to take this file for their whole table. */
    List<String> mirrorsOf(FileVersion file) {
        if (manifest == null || SaveRejects.isRejectFile(file.name())) {
            return List.of();
        }
        List<String> byName = manifest.candidatesFor(file.name());
        return manifest.resources().stream()
                .filter(resource -> resource.isFed(Mirror.Feed.SNAPSHOTS))
                .map(Resource::name)
                .filter(name -> byName.contains(name) || mapEveryFile.contains(name))
                .toList();
    }
}
