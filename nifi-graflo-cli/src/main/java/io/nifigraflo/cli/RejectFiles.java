package io.nifigraflo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.regex.Pattern;

/** How files of unmatched, rejected and refused records are named, so that they can be fed back as they are. */
public final class RejectFiles {
    private static final Pattern SUFFIX = Pattern.compile("\\.(unmatched|rejected|refused)\\.jsonl$");

    private RejectFiles() {}

    static boolean isReject(String filename) {
        return SUFFIX.matcher(filename).find();
    }

    public static boolean holdsGraphRecords(String filename) {
        return filename.endsWith(".refused.jsonl");
    }

    /** The name of the file that the records first came from. */
    public static String source(String filename) {
        return SUFFIX.matcher(filename).replaceFirst("");
    }

    /** The folder for a resource's rejects, where the name of their source does not tell the resource. */
    public static String folderOf(String resource) {
        return URLEncoder.encode(resource, UTF_8).replace(".", "%2E");
    }
}
