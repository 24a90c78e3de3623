package io.nifigraflo.cli.load;

import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;

/** The FlowFile attributes by which the command and the processors talk. They share no classes. */
final class Attributes {
    static final String FILENAME = "filename";
    static final String RECORD_COUNT = "record.count";
    static final String RESOURCE = "graflo.resource";
    static final String REASON = "graflo.reason";
    static final String RETRY = "graflo.retry";

    /** Read by the {@code load} template: while it is {@code true}, look-ups and missing ends wait. */
    static final String MORE_FILES = "load.more.files";

    private Attributes() {}

    static String text(FlowFile flowFile, String name) {
        return Objects.requireNonNullElse(flowFile.getAttribute(name), "");
    }

    static long number(FlowFile flowFile, String name) {
        String number = flowFile.getAttribute(name);
        return number == null ? 0 : Long.parseLong(number);
    }
}
