package io.nifigraflo.store;

import org.jspecify.annotations.Nullable;

/** The store could not do its work, through no fault of the data. The message says why and holds no secret. */
public final class StoreException extends Exception {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        /** An outage or overload, which may pass by itself. */
        UNAVAILABLE,
        /** Wrong credentials or a missing permission: the data must be kept until someone mends that. */
        ACCESS_DENIED,
        /** What is stored cannot take this graph, such as a collection of the wrong kind. */
        UNSUITABLE
    }

    private final Kind kind;

    public StoreException(Kind kind, String message) {
        this(kind, message, null);
    }

    public StoreException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
