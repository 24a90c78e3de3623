package io.nifigraflo.record;

/** The names with which graph records and fault records describe themselves. */
public final class Markers {
    public static final String TYPE = "_type";
    public static final String KEY = "_key";
    public static final String REFERENCE = "_reference";
    public static final String RELATION = "_relation";
    public static final String SOURCE = "_source";
    public static final String TARGET = "_target";
    public static final String STRICT = "_strict";
    public static final String DESCRIBED = "_described";
    public static final String LOOKUP = "_lookup";
    public static final String LOOKUP_TYPES = "types";
    public static final String LOOKUP_FIELDS = "fields";
    public static final String LOOKUP_ON_AMBIGUOUS = "on_ambiguous";
    public static final String RECORD = "_record";
    public static final String REASON = "_reason";

    private Markers() {}
}
