package io.nifigraflo.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param resource the resource that maps it; null for a file of graph records, which needs no mapping
 */
public record Input(@Nullable String resource, Path file) {

    public String filename() {
        return String.valueOf(file.getFileName());
    }
}
