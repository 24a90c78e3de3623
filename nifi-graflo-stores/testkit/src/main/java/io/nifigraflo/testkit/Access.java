package io.nifigraflo.testkit;

/** What an account of the stand-in may do. Only {@link #ROOT} may use the database {@code _system}. */
public enum Access {
    READ_ONLY,
    /** Reads and writes documents, but creates no collection, index or graph. */
    READ_WRITE,
    /** Anything within a database, but creates none. */
    ADMINISTRATE,
    ROOT
}
