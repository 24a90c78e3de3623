package io.nifigraflo.manifest;

/** What to do when a look-up finds several vertices. */
public enum OnAmbiguous {
    ALL,
    FIRST,
    SKIP,
    ERROR
}
