package io.nifigraflo.record;

import io.nifigraflo.fault.FaultRecords;
import io.nifigraflo.graph.VertexKeys;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names with which graph records describe themselves, and which no property can therefore have. */
public final class Markers {
    public static final String TYPE = "_type";
    public static final String KEY = VertexKeys.KEY_FIELD;
    public static final String REFERENCE = "_reference";
    public static final String RELATION = "_relation";
    public static final String SOURCE = "_source";
    public static final String TARGET = "_target";
    public static final String STRICT = "_strict";
    public static final String DESCRIBED = "_described";
    public static final String LOOKUP = "_lookup";
    public static final String EXACT = "_exact";
    static final String BLANK_IDS = "_blank_ids";

    // The members of a _lookup.
    static final String LOOKUP_TYPES = "types";
    static final String LOOKUP_FIELDS = "fields";
    static final String LOOKUP_ON_AMBIGUOUS = "on_ambiguous";

    private static final Set<String> RESERVED = Set.of(
            TYPE,
            KEY,
            REFERENCE,
            RELATION,
            SOURCE,
            TARGET,
            STRICT,
            DESCRIBED,
            LOOKUP,
            EXACT,
            BLANK_IDS,
            FaultRecords.RECORD,
            FaultRecords.REASON);
    static final List<String> ENDS = List.of(SOURCE, TARGET);

    private Markers() {}

    /** Whether no property can have this name. The one exception is a vertex type whose whole identity is _key. */
    public static boolean isReserved(String name) {
        return RESERVED.contains(name) || endOf(name) != null;
    }

    /** The name itself, or one that a property can have in its place. */
    public static String usable(String name) {
        return isReserved(name) ? "original" + name : name;
    }

    /** In a table, an edge's ends are columns such as {@code _source._key}. Null for any other column. */
    static @Nullable String endOf(String column) {
        for (String end : ENDS) {
            if (column.startsWith(end) && column.startsWith(".", end.length())) {
                return end;
            }
        }
        return null;
    }
}
