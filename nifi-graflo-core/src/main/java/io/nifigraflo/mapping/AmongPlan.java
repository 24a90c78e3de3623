package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.schema.VertexKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A router with {@code among}. Its id stays as it came, since only PutGraph will learn its type. */
final class AmongPlan {
    private final Occurrence.Origin origin;
    private final FieldNames names;
    private final List<Integer> fields;

    AmongPlan(Scope scope, Step.Among step) {
        origin = new Occurrence.Origin(new EndKinds(step.types()), step.role(), true);
        names = new FieldNames(step.types().stream()
                .flatMap(type -> scope.catalog.vertex(type).identity().asList().stream())
                .distinct()
                .toList());
        fields = names.asList().stream()
                .map(name -> scope.fields.named(step.from().getOrDefault(name, name)))
                .toList();
    }

    Occurrence.Origin origin() {
        return origin;
    }

    List<Integer> fields() {
        return fields;
    }

    void run(Frame frame, Findings findings) {
        @Nullable Object[] values = new Object[fields.size()];
        boolean identified = false;
        for (int i = 0; i < values.length; i++) {
            Object value = frame.get(fields.get(i));
            if (value != null && !Values.isAbsent(value)) {
                values[i] = VertexKind.requireScalar(names.get(i), value);
                identified = true;
            }
        }
        if (identified) {
            findings.add(new Occurrence(origin, frame, null, values, new Fields(names, values), false));
        }
    }
}
