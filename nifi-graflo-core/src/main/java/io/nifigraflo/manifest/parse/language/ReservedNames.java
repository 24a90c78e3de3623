package io.nifigraflo.manifest.parse.language;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.record.Markers;
import io.nifigraflo.yaml.Node;

/** Reports properties that have a name which graph records use for themselves. Columns may have any name. */
public enum ReservedNames {
    OF_VERTEX("from"),
    OF_EDGE("properties_from");

    private final String renamingKey;

    ReservedNames(String renamingKey) {
        this.renamingKey = renamingKey;
    }

    /** Reports a reserved name. Whether a vertex may have {@code _key} depends on its identity: see below. */
    public void check(String name, Node place) {
        if (name.isEmpty()) {
            place.report("a property's name must not be empty");
        } else if (Markers.isReserved(name) && (this == OF_EDGE || !name.equals(Markers.KEY))) {
            place.report("the property name " + quoted(name) + " is reserved" + remedy(name));
        }
    }

    public static void refuseKey(Node place) {
        place.report("the property name \"_key\" is reserved, unless it is the whole identity"
                + OF_VERTEX.remedy(Markers.KEY));
    }

    private String remedy(String name) {
        return "; give the property another name, and fill it in the step with " + renamingKey + ": {"
                + Markers.usable(name) + ": " + name + "}";
    }
}
