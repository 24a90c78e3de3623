package io.nifigraflo.mapping;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.record.EdgeIdentity;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.schema.Typing;
import io.nifigraflo.schema.VertexKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The properties that one step gives edges of one declared type, and how their keys are derived. */
final class EdgeShape {
    private final FieldNames names;
    private final List<Source> sources = new ArrayList<>();
    private final boolean verticesFirst;
    private final EdgeIdentity identity;

    /** Only a field that {@code properties_from} names is {@code mapped}; a weight has no field. */
    private record Source(String name, int field, boolean mapped, Typing typing) {}

    /** The declarations are those that the edge may turn out to have: at most one, unless an end is {@code among}. */
    EdgeShape(Scope scope, Step.Edge step, List<EdgeKind> declarations) {
        verticesFirst = EdgePlan.isStatic(step);
        Set<String> weights = new LinkedHashSet<>();
        step.weights().forEach(weight -> weights.addAll(weight.properties().values()));
        Set<String> all = new LinkedHashSet<>();
        declarations.forEach(kind -> kind.declared().properties().forEach(property -> all.add(property.name())));
        step.properties().forEach(property -> all.add(property.name()));
        all.addAll(step.propertiesFrom().keySet());
        all.addAll(weights);
        names = new FieldNames(List.copyOf(all));
        for (String name : all) {
            String mapped = step.propertiesFrom().get(name);
            int field = weights.contains(name) ? FieldTable.MISSING : scope.fields.find(mapped != null ? mapped : name);
            sources.add(new Source(name, field, mapped != null, typing(scope, name, step, declarations)));
        }
        identity = new EdgeIdentity(
                names, declarations.size() == 1 ? declarations.getFirst().declared() : null);
    }

    /** Where declarations disagree, the value stays as it came, for PutGraph to type. */
    private static Typing typing(Scope scope, String name, Step.Edge step, List<EdgeKind> declarations) {
        List<Property> declared = declarations.stream()
                .flatMap(kind -> kind.declared().properties().stream())
                .filter(property -> property.name().equals(name))
                .distinct()
                .toList();
        return Stream.concat(declared.size() == 1 ? declared.stream() : Stream.empty(), step.properties().stream())
                .filter(property -> property.name().equals(name) && property.type() != null)
                .findFirst()
                .map(scope.catalog::typing)
                .orElseGet(() -> Typing.untyped(name));
    }

    EdgeIdentity identity() {
        return identity;
    }

    /** The weights are the values that {@code vertex_weights} took from vertices. */
    Fields properties(Occurrence source, Occurrence target, Fields weights) {
        if (sources.isEmpty()) {
            return Fields.NONE;
        }
        @Nullable Object[] values = new Object[sources.size()];
        for (int i = 0; i < values.length; i++) {
            Source property = sources.get(i);
            values[i] = property.field() == FieldTable.MISSING
                    ? property.typing().convertAgain(weights.get(property.name()))
                    : value(property, source, target);
        }
        return new Fields(names, values);
    }

    private @Nullable Object value(Source property, Occurrence source, Occurrence target) {
        Object inRecord = fromRecord(property.field(), source, target);
        if (!property.mapped() && (verticesFirst || inRecord == null)) {
            for (Occurrence end : List.of(target, source)) {
                VertexKind kind = end.kind();
                Object onVertex = end.values.get(property.name());
                if (kind != null && onVertex != null) {
                    return kind.typing(property.name()).isTyped()
                            ? property.typing().convertAgain(onVertex)
                            : property.typing().convert(onVertex);
                }
            }
        }
        return property.typing().convert(inRecord);
    }

    /** A field at the source's place or above, or else at the target's. */
    static @Nullable Object fromRecord(int field, Occurrence source, Occurrence target) {
        Object value = source.frame.getUpwards(field);
        return value != null || Objects.equals(source.frame, target.frame) ? value : target.frame.getUpwards(field);
    }
}
