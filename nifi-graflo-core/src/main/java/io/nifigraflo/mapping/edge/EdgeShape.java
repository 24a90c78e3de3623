package io.nifigraflo.mapping.edge;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.keys.EdgeIdentity;
import io.nifigraflo.keys.KeyDigest;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.FieldTable;
import io.nifigraflo.mapping.field.Frame;
import io.nifigraflo.mapping.vertex.Findings;
import io.nifigraflo.mapping.vertex.Occurrence;
import io.nifigraflo.mapping.vertex.Scope;
import io.nifigraflo.record.End;
import io.nifigraflo.schema.EdgeKind;
import io.nifigraflo.schema.Typing;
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
            sources.add(new Source(name, field, mapped != null, typing(name, step, declarations)));
        }
        identity = new EdgeIdentity(
                names, declarations.size() == 1 ? declarations.getFirst().declared() : null);
    }

    /** Where declarations disagree, the value stays as it came, for PutGraph to type. */
    private static Typing typing(String name, Step.Edge step, List<EdgeKind> declarations) {
        List<Property> declared = declarations.stream()
                .flatMap(kind -> kind.declared().properties().stream())
                .filter(property -> property.name().equals(name))
                .distinct()
                .toList();
        return Stream.concat(declared.size() == 1 ? declared.stream() : Stream.empty(), step.properties().stream())
                .filter(property -> property.name().equals(name) && property.type() != null)
                .findFirst()
                .map(Typing::new)
                .orElseGet(() -> Typing.untyped(name));
    }

    /** Null while an end is still to be looked up. */
    @Nullable
    String key(KeyDigest digest, End source, @Nullable String relation, End target, Fields properties) {
        return source instanceof End.Known from && target instanceof End.Known to
                ? identity.key(digest, from.vertex(), relation, to.vertex(), properties)
                : null;
    }

    /** The weights are the values that {@code vertex_weights} took from vertices. */
    Fields properties(Occurrence source, Occurrence target, Fields weights, Findings findings) {
        if (sources.isEmpty()) {
            return Fields.NONE;
        }
        @Nullable Object[] values = new Object[sources.size()];
        for (int i = 0; i < values.length; i++) {
            Source property = sources.get(i);
            values[i] = property.field() == FieldTable.MISSING
                    ? property.typing().convertAgain(weights.get(property.name()), source.frame.decimalMark())
                    : value(property, source, target, findings);
        }
        return new Fields(names, values);
    }

    private @Nullable Object value(Source property, Occurrence source, Occurrence target, Findings findings) {
        Occurrence lender =
                property.mapped() ? null : lends(target, property) ? target : lends(source, property) ? source : null;
        if (lender != null && verticesFirst) {
            return fromVertex(property, lender);
        }
        Frame place = EdgeFields.place(property.field(), source, target, findings);
        if (place == null) {
            return lender == null ? null : fromVertex(property, lender);
        }
        if (verticesFirst && !property.mapped()) {
            // A field that an end has read under the same name is converted as that end declares.
            for (Occurrence end : List.of(target, source)) {
                int position = end.values.names().indexOf(property.name());
                if (position >= 0 && end.kind() != null && end.hasRead(position, place, property.field())) {
                    return fromVertex(property, end);
                }
            }
        }
        return property.typing().convert(place.get(property.field()), place.decimalMark());
    }

    /** A field of the property's name at the end's own place is the edge's, even if it is empty. */
    private static boolean lends(Occurrence end, Source property) {
        return end.kind() != null && !end.frame.has(property.field()) && end.values.get(property.name()) != null;
    }

    private static @Nullable Object fromVertex(Source property, Occurrence end) {
        Object value = end.values.get(property.name());
        return Objects.requireNonNull(end.kind()).typing(property.name()).isTyped()
                ? property.typing().convertAgain(value, end.frame.decimalMark())
                : property.typing().convert(value, end.frame.decimalMark());
    }
}
