package io.nifigraflo.cli.convert.nebula;

/** The comments by which an exported schema says what NebulaGraph's ids and ranks were made from. */
public final class IdentityComments {
    /** On a tag. Its ids are a prefix and that property. */
    public static final String FIRST_PROPERTY = "nifi-graflo: identified by the first property";

    /** On an edge type. A rank only keeps parallel edges apart. */
    public static final String ALL_PROPERTIES = "nifi-graflo: identified by the ends and all properties";

    private IdentityComments() {}
}
