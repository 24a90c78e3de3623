package io.nifigraflo.testkit;

/** A way in which the stand-in can fail a write request. Nothing is written unless it says so. */
public enum Fault {
    CUT_BEFORE_WRITE,
    /** Everything is written, and then the connection is cut. */
    CUT_AFTER_WRITE,
    /** The connection stays open and silent, until the client's time-out. */
    NO_ANSWER,
    /** HTTP 503. The driver itself tries three times before it reports this. */
    SERVICE_UNAVAILABLE,
    /** Error 1004 as HTTP 403, as from a cluster with too few replicas. */
    READ_ONLY,
    /** Error 32 for the whole request. */
    RESOURCE_LIMIT,
    /** The last item fails as on an unreachable shard, with no message and no header. The others are written. */
    ITEM_ERROR_WITHOUT_MESSAGE,
    /** The last item is neither written nor mentioned in the answer. */
    SHORT_ANSWER,
    /** Everything is written, and the answer stops in the middle of its JSON. */
    BROKEN_ANSWER,
    /** A proxy's page with HTTP 200. */
    HTML_ANSWER,
    /** A proxy's page with HTTP 502. */
    BAD_GATEWAY,
    /** A proxy's HTTP 503 with the body {@code {}}. */
    EMPTY_ERROR
}
