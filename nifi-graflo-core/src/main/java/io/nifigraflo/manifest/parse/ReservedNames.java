package io.nifigraflo.manifest.parse;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.graph.VertexKeys;
import java.util.Set;

/** The property names that graph records and the database use for themselves. Columns may have any of them. */
enum ReservedNames {
    OF_VERTEX("from"),
    OF_EDGE("properties_from");

    private static final Set<String> ALWAYS = Set.of(
            "_type",
            "_relation",
            "_source",
            "_target",
            "_lookup",
            "_reference",
            "_described",
            "_strict",
            "_exact",
            "_record",
            "_reason",
            "_id",
            "_rev",
            "_from",
            "_to");

    private final String renamingKey;

    ReservedNames(String renamingKey) {
        this.renamingKey = renamingKey;
    }

    /** Reports a reserved name. Whether a vertex may have {@code _key} depends on its identity: see below. */
    void check(String name, Node place) {
        if (name.isEmpty()) {
            place.report("a property's name must not be empty");
        } else if (ALWAYS.contains(name)
                || (this == OF_EDGE && (name.equals("relation") || name.equals(VertexKeys.KEY_FIELD)))) {
            place.report("the property name " + quoted(name) + " is reserved" + remedy(name));
        }
    }

    static void refuseKey(Node place) {
        place.report("the property name \"_key\" is reserved, unless it is the whole identity"
                + OF_VERTEX.remedy(VertexKeys.KEY_FIELD));
    }

    private String remedy(String name) {
        String other = name.startsWith("_") ? "original" + name : "original_" + name;
        return "; give the property another name, and fill it in the step with " + renamingKey + ": {" + other + ": "
                + name + "}";
    }
}
