package io.nifigraflo.mapping.vertex;

import io.nifigraflo.graph.Values;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.List;

/**
 * Refuses a file in which copying by name gives one column to two vertices. It judges by what a record gives, not by
 * the header, so rows that each describe only one of the two are no fault.
 */
final class AmbiguousColumns {
    private AmbiguousColumns() {}

    static void refuse(Findings findings) {
        for (int i = 0; findings.occurrences.size() > 1 && i < findings.occurrences.size(); i++) {
            Occurrence vertex = findings.occurrences.get(i);
            for (int position = 0; position < vertex.slots.size(); position++) {
                Slot slot = vertex.slots.get(position);
                if (slot.isContested() && vertex.values.get(position) != null && hasTaken(vertex, position)) {
                    refuseRivals(vertex, slot, findings.vertices(vertex.path()));
                }
            }
        }
    }

    private static boolean hasTaken(Occurrence vertex, int position) {
        Slot slot = vertex.slots.get(position);
        Object value = vertex.values.get(position);
        if (!vertex.isIdentified() || VertexKind.isBlank(value) || slot.isClaimed(vertex.frame)) {
            return false;
        }
        Object field = vertex.frame.get(slot.field());
        return slot.purpose() == Slot.Purpose.DESCRIBES
                ? vertex.frame.has(slot.field())
                : field != null && value != null && Values.text(field).equalsIgnoreCase(Values.text(value));
    }

    private static void refuseRivals(Occurrence vertex, Slot slot, List<Occurrence> neighbours) {
        for (Occurrence other : neighbours) {
            boolean isAnother = !other.slots.equals(vertex.slots)
                    && !(other.origin.kinds().equals(vertex.origin.kinds())
                            && vertex.key != null
                            && vertex.key.equals(other.key));
            if (isAnother && slot.purpose() == Slot.Purpose.OVERRIDES_ID) {
                if (other.hasRead(vertex.frame, slot.field())) {
                    throw sharedId(vertex, slot, other);
                }
            } else if (isAnother && other.isIdentified() && !other.leftOut) {
                for (int position = 0; position < other.slots.size(); position++) {
                    if (wantsToo(other, position, vertex.frame, slot)) {
                        throw sharedValue(vertex, slot, other);
                    }
                }
            }
        }
    }

    /** A step that lost a transform's output only by coming later wants it too. */
    private static boolean wantsToo(Occurrence other, int position, Frame frame, Slot taken) {
        Slot slot = other.slots.get(position);
        if (!slot.isContested()
                || slot.purpose() != Slot.Purpose.DESCRIBES
                || !frame.isSameField(taken.field(), other.frame, slot.field())
                || slot.isClaimed(other.frame)) {
            return false;
        }
        // Beside an output for the step that takes only outputs, the column of that name is clearly the other's.
        boolean oneEach = frame.isDerived(taken.field()) && frame.hasColumn(taken.field());
        return slot.readsColumns() && (taken.readsColumns() || !oneEach);
    }

    private static UnclearFileException sharedValue(Occurrence vertex, Slot slot, Occurrence other) {
        String property = vertex.values.names().get(vertex.slots.indexOf(slot));
        return new UnclearFileException("the column " + Names.quoted(vertex.frame.nameOf(slot.field()))
                + " would be copied to both " + vertex.describe() + " and "
                + (other.origin.equals(vertex.origin) ? "another " : "") + other.describe()
                + "; write from: {" + property + ": " + property + "} in each step that is to take it"
                + (slot.readsColumns()
                        ? ", or keep it from the other with keep_fields or extraction_scope: mapped_only"
                        : ", as keep_fields and extraction_scope do not hold back a transform's output"));
    }

    private static UnclearFileException sharedId(Occurrence vertex, Slot slot, Occurrence other) {
        String property = vertex.values.names().get(vertex.slots.indexOf(slot));
        return new UnclearFileException("the column " + Names.quoted(vertex.frame.nameOf(slot.field()))
                + " is read by " + other.describe() + " and would also replace the generated id of " + vertex.describe()
                + "; keep it from that step with keep_fields or extraction_scope: mapped_only, or write from: {"
                + property + ": " + property + "} there if it is meant to");
    }
}
