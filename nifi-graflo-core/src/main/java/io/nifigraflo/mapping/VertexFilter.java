package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.schema.VertexKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A vertex type's filters, as one step applies them. */
final class VertexFilter {
    private final Condition condition;
    private final List<Predicate<Frame>> fieldsInReach = new ArrayList<>();
    private final boolean mayBeReference;

    VertexFilter(Scope scope, VertexKind kind, FieldNames names, Slot[] slots) {
        mayBeReference = scope.buildsEdges;
        condition = Condition.all(kind.declared().filters(), name -> {
            int position = names.indexOf(name);
            if (position < 0) {
                int field = scope.fields.named(name);
                fieldsInReach.add(frame -> frame.has(field));
                return (properties, frame) -> frame.get(field);
            }
            Slot slot = slots[position];
            if (kind.identity().indexOf(name) < 0) {
                fieldsInReach.add(frame -> slot.readsColumns() && frame.has(slot.field()));
            }
            return (properties, frame) -> properties.get(position);
        });
    }

    /** A record that only points at a vertex cannot tell whether it passes, so its edge is not dropped on a guess. */
    boolean drops(Fields properties, Frame frame, boolean onlyIdentity) {
        if (onlyIdentity && mayBeReference && !fieldsInReach.stream().allMatch(inReach -> inReach.test(frame))) {
            return false;
        }
        return !condition.holds(properties, frame);
    }
}
