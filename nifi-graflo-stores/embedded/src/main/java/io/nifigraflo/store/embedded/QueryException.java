package io.nifigraflo.store.embedded;

import org.jspecify.annotations.Nullable;

/** A query is malformed, failed, or tried to do more than read the graph. */
public final class QueryException extends Exception {
    private static final long serialVersionUID = 1L;

    QueryException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
