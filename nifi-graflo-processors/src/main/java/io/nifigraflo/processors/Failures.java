package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

/** Sends a FlowFile that cannot be handled to {@code failure}, and says why. */
final class Failures {
    private static final int MAX_REASON = 2000;

    private Failures() {}

    static void route(
            ProcessSession session, FlowFile flowFile, Relationship failure, String reason, ComponentLog log) {
        String shown = reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) + "..." : reason;
        log.error("{} failed: {}", flowFile.getAttribute(Attributes.FILENAME), shown);
        session.transfer(session.putAttribute(flowFile, Attributes.REASON, shown), failure);
    }

    /** An exception's message, with that of its root cause if this adds something. */
    static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        String cause = root.getMessage();
        return cause == null || message.contains(cause) ? message : message + ": " + cause;
    }
}
