package io.nifigraflo.cli.load;

import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;

/** Reads attributes that a FlowFile may lack. */
final class FlowFiles {
    private FlowFiles() {}

    static String text(FlowFile flowFile, String name) {
        return Objects.requireNonNullElse(flowFile.getAttribute(name), "");
    }

    static long number(FlowFile flowFile, String name) {
        String number = flowFile.getAttribute(name);
        return number == null ? 0 : Long.parseLong(number);
    }
}
