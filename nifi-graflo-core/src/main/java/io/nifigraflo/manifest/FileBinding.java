package io.nifigraflo.manifest;

import io.nifigraflo.read.FileFormat;
import java.util.regex.Pattern;

/**
 * Which files feed a resource.
 *
 * @param regex searched for in a file's name
 * @param folder where the files are, relative to the manifest
 */
public record FileBinding(String resource, Pattern regex, String folder, FileFormat format) {}
