package io.nifigraflo.manifest;

import io.nifigraflo.read.FileFormat;
import java.util.regex.Pattern;

/**
 * Which files feed a resource.
 *
 * @param regex searched for in a file's name
 * @param folder where the files are, relative to the manifest
 * @param recursive whether the folders below it are searched too
 */
public record FileBinding(String resource, Pattern regex, String folder, boolean recursive, FileFormat format) {

    public boolean matches(String filename) {
        return matches(regex, filename);
    }

    /** Whether a binding with this regex takes the file. */
    public static boolean matches(Pattern regex, String filename) {
        return regex.matcher(filename).find();
    }
}
