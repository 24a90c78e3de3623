package io.nifigraflo.mapping.vertex;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.mapping.field.Condition;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.schema.VertexKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A vertex type's filters, as one step applies them. */
final class VertexFilter {
    private final Condition condition;
    private final List<Predicate<Frame>> fieldsInReach = new ArrayList<>();
    private final boolean mayBeReference;
    private final boolean readsId;

    VertexFilter(Scope scope, VertexKind kind, FieldNames names, Slot[] slots) {
        mayBeReference = scope.buildsEdges;
        readsId = kind.declared().filters().stream()
                .flatMap(Filter::fields)
                .anyMatch(name -> kind.identity().indexOf(name) >= 0);
        condition = Condition.all(kind.declared().filters(), name -> {
            int position = names.indexOf(name);
            if (position < 0) {
                int field = scope.fields.named(name);
                fieldsInReach.add(frame -> frame.has(field));
                return (properties, frame) -> frame.get(field);
            }
            Slot slot = slots[position];
            if (kind.identity().indexOf(name) < 0) {
                fieldsInReach.add(frame -> slot.readsColumns() && frame.has(slot.field()) && !slot.isClaimed(frame));
            }
            if (slot.readsColumns() || kind.identity().indexOf(name) >= 0) {
                return (properties, frame) -> properties.get(position);
            }
            // keep_fields may keep the property from being stored, and the filter still asks about it.
            int field = scope.fields.implied(name);
            return (properties, frame) -> properties.get(position) != null
                    ? properties.get(position)
                    : slot.typing().convert(frame.get(field), frame.decimalMark());
        });
    }

    /** For a vertex without an id. */
    boolean dropsWhateverTheId(Fields properties, Frame frame) {
        return !readsId && !condition.holds(properties, frame);
    }

    /** A record that only points at a vertex cannot tell whether it passes, so its edge is not dropped on a guess. */
    boolean drops(Fields properties, Frame frame, boolean onlyIdentity) {
        if (onlyIdentity && mayBeReference && !fieldsInReach.stream().allMatch(inReach -> inReach.test(frame))) {
            return false;
        }
        return !condition.holds(properties, frame);
    }
}
