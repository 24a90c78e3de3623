package io.nifigraflo.processors;

import io.nifigraflo.fault.FaultFile;
import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.graph.Fields;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.exception.FlowFileAccessException;
import org.jspecify.annotations.Nullable;

/** A child FlowFile that records are streamed into. It exists only from its first record on. */
final class Output {
    /** What a parent may have that would be untrue of its child. */
    private static final Set<String> NOT_INHERITED = Set.of(
            Attributes.FORMAT,
            Attributes.REASON,
            Attributes.RETRY,
            Attributes.WRITTEN,
            Attributes.CHANGES,
            Attributes.MIRRORED,
            Attributes.FAILURE,
            Attributes.KEYS,
            Attributes.ARRIVED,
            Attributes.READ_AT,
            Attributes.RESUME_AFTER,
            Attributes.WAITING_SINCE,
            Attributes.RECORDS,
            Attributes.SKIPPED_LINES,
            Attributes.MAPPED,
            Attributes.FILTERED,
            Attributes.UNMATCHED,
            Attributes.REJECTED);

    private final ProcessSession session;
    private final FlowFile parent;
    private final RecordSink.Opener opener;

    private @Nullable FlowFile child;
    private @Nullable OutputStream content;
    private @Nullable RecordSink sink;
    private Map<String, String> formatAttributes = Map.of();
    private long count;

    Output(ProcessSession session, FlowFile parent, RecordSink.Opener opener) {
        this.session = session;
        this.parent = parent;
        this.opener = opener;
    }

    /** For fault records, which are always JSON Lines: no schema could hold them all as they came. */
    static Output forFaults(ProcessSession session, FlowFile parent) {
        return new Output(session, parent, out -> RecordSink.jsonLines(out, true));
    }

    /** The attributes that let fault records be fed in again. */
    static Map<String, String> faultAttributes(FaultFile file, String reason) {
        return Map.of(Attributes.FILENAME, file.filename(), Attributes.FORMAT, "jsonl", Attributes.REASON, reason);
    }

    void write(Fields record) throws IOException {
        if (sink == null) {
            child = session.create(parent);
            content = session.write(child);
            sink = opener.open(content);
        }
        sink.write(record);
        count++;
    }

    long count() {
        return count;
    }

    /** Ends the content. Until {@link #labelled} is called, the output can still be withdrawn. */
    void close() throws IOException {
        if (sink != null && content != null) {
            formatAttributes = sink.finish();
            closeContent();
        }
    }

    /** A failure here is one of NiFi's repository, not of the records. */
    private void closeContent() {
        try {
            if (content != null) {
                content.close();
            }
        } catch (IOException e) {
            throw new FlowFileAccessException("cannot write to the content repository", e);
        }
        content = null;
    }

    /** The closed child, with these attributes and those of its format. */
    FlowFile labelled(Map<String, String> attributes) {
        if (child == null) {
            throw new IllegalStateException("an output without records has no FlowFile");
        }
        Map<String, String> all = new HashMap<>(formatAttributes);
        all.putAll(attributes);
        all.put(Attributes.RECORD_COUNT, Long.toString(count));
        FlowFile labelled = session.putAllAttributes(session.removeAllAttributes(child, NOT_INHERITED), all);
        child = null;
        return labelled;
    }

    /** Leaves it as it was before its first record. */
    void withdraw() {
        closeContent();
        if (child != null) {
            session.remove(child);
        }
        child = null;
        sink = null;
        count = 0;
    }
}
