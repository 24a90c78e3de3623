package io.nifigraflo.processors;

/** The FlowFile attributes that the processors read and write. */
public final class Attributes {
    public static final String FILENAME = "filename";
    public static final String FRAGMENT_INDEX = "fragment.index";
    public static final String MIME_TYPE = "mime.type";
    public static final String RECORD_COUNT = "record.count";

    public static final String KIND = "graph.kind";
    public static final String TYPE = "graph.type";
    public static final String RELATION = "graph.relation";
    public static final String SOURCE_TYPE = "graph.source.type";
    public static final String TARGET_TYPE = "graph.target.type";

    public static final String RESOURCE = "graflo.resource";
    public static final String SOURCE = "graflo.source";
    public static final String FORMAT = "graflo.format";
    public static final String REASON = "graflo.reason";

    public static final String RECORDS = "graflo.records";
    public static final String MAPPED = "graflo.mapped";
    public static final String FILTERED = "graflo.filtered";
    public static final String UNMATCHED = "graflo.unmatched";
    public static final String REJECTED = "graflo.rejected";

    public static final String WRITTEN = "graflo.written";
    public static final String RETRY = "graflo.retry";
    public static final String WAITING_SINCE = "graflo.waiting.since";

    private Attributes() {}
}
