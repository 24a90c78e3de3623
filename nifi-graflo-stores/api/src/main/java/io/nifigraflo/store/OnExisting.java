package io.nifigraflo.store;

/** What a write does to an element that is stored already. */
public enum OnExisting {
    /** Replaces each property that the write has a value for, and keeps the others. */
    UPDATE,
    /** Gives it exactly the write's properties. */
    REPLACE,
    /** Leaves it as it is. */
    KEEP
}
