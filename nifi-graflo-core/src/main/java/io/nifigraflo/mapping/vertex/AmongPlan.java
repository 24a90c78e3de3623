package io.nifigraflo.mapping.vertex;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.schema.VertexKind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A router with {@code among}. Its id stays as it came, since only PutGraph will learn its type. */
public final class AmongPlan {
    private final Occurrence.Origin origin;
    private final FieldNames names;
    private final List<Integer> fields;
    private final List<Slot> slots;
    private final IdLists idLists;

    public AmongPlan(Scope scope, Step.Among step) {
        origin = new Occurrence.Origin(new EndKinds(step.types()), step.role(), true, null);
        names = new FieldNames(step.types().stream()
                .flatMap(type -> scope.catalog.vertex(type).identity().asList().stream())
                .distinct()
                .toList());
        fields = names.asList().stream()
                .map(name -> scope.fields.named(step.from().getOrDefault(name, name)))
                .toList();
        idLists = new IdLists(names, names.asList().stream().filter(step.from()::containsKey));
        slots = fields.stream()
                .map(field -> new Slot(
                        field, Slot.Source.MAPPED, Slot.Purpose.FINDS, Typing.untyped(scope.fields.name(field))))
                .toList();
    }

    public List<Integer> fields() {
        return fields;
    }

    public void run(Frame frame, Findings findings) {
        @Nullable Object[] raw = new Object[fields.size()];
        Arrays.setAll(raw, i -> frame.get(fields.get(i)));
        int list = idLists.find(raw);
        if (list == IdLists.NONE) {
            add(raw, false, frame, findings);
        } else {
            IdLists.spread(raw, list).forEach(item -> add(item, true, frame, findings));
        }
    }

    private void add(@Nullable Object[] raw, boolean listed, Frame frame, Findings findings) {
        @Nullable Object[] values = new Object[fields.size()];
        boolean identified = false;
        for (int i = 0; i < values.length; i++) {
            Object value = raw[i];
            if (value != null && !Values.isAbsent(value)) {
                values[i] = VertexKind.requireScalar(names.get(i), value);
                identified |= !VertexKind.isBlank(value);
            }
        }
        if (identified) {
            Occurrence end = new Occurrence(origin, frame, slots, null, values, new Fields(names, values), false);
            end.listed = listed;
            findings.add(end);
        }
    }
}
