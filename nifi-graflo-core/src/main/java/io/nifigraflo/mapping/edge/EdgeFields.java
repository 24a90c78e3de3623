package io.nifigraflo.mapping.edge;

import io.nifigraflo.graph.Values;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.mapping.vertex.Findings;
import io.nifigraflo.mapping.vertex.Occurrence;
import io.nifigraflo.mapping.vertex.UnclearFileException;
import io.nifigraflo.text.Names;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the place in a record from which an edge reads a field, for a property or for its relation. */
final class EdgeFields {
    private EdgeFields() {}

    /** The field's value for this edge, if it has one. */
    static @Nullable Object value(int field, Occurrence source, Occurrence target, Findings findings) {
        Frame place = place(field, source, target, findings);
        return place == null ? null : place.get(field);
    }

    /** Null if no place has a value for this edge. */
    static @Nullable Frame place(int field, Occurrence source, Occurrence target, Findings findings) {
        Frame place = source.frame.equals(target.frame)
                ? source.frame.nearestWith(field)
                : source.path().size() > target.path().size()
                        ? between(field, source, target)
                        : between(field, target, source);
        if (place != null) {
            findings.noteReadByEdge(place, field);
        }
        return place;
    }

    /** What lies on the inner end's side is particular to this edge, while the outer end may have many edges. */
    private static @Nullable Frame between(int field, Occurrence inner, Occurrence outer) {
        Frame near = innerPlace(field, inner, outer);
        Frame far = outer.frame.nearestWith(field);
        if (near == null || far == null) {
            return near == null ? far : Values.isAbsent(near.get(field)) ? null : near;
        }
        boolean farIsOuters = inner.origin.kinds().equals(outer.origin.kinds()) || outer.hasRead(far, field);
        if (Values.isAbsent(near.get(field))) {
            return farIsOuters ? null : far;
        }
        if (!farIsOuters && !inner.hasRead(inner.frame, field) && !Objects.equals(near.get(field), far.get(field))) {
            throw new UnclearFileException("the edge between " + outer.describe() + " and " + inner.describe()
                    + " could take " + Names.quoted(near.nameOf(field)) + " from the place of either, and they differ;"
                    + " rename the one that is meant at its own level, and give the new name in properties_from or"
                    + " relation_field");
        }
        return near;
    }

    /** The place that has the field, from the inner end up to where the ends part. The end's own property comes last. */
    private static @Nullable Frame innerPlace(int field, Occurrence inner, Occurrence outer) {
        Frame found = null;
        for (Frame place = inner.frame; place != null && !outer.frame.liesWithin(place); place = place.parent()) {
            if (place.has(field)) {
                found = place;
                if (!Values.isAbsent(place.get(field)) && !inner.hasRead(place, field)) {
                    break;
                }
            }
        }
        return found;
    }
}
