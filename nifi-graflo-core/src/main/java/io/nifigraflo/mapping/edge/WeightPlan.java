package io.nifigraflo.mapping.edge;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.mapping.field.Condition;
import io.nifigraflo.mapping.vertex.EndKinds;
import io.nifigraflo.mapping.vertex.Occurrence;
import io.nifigraflo.mapping.vertex.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of {@code vertex_weights}: copies fields of the nearest vertex of a type onto an edge. */
final class WeightPlan {
    private final EndKinds type;
    private final List<String> vertexFields;
    private final FieldNames edgeProperties;
    private final Condition condition;

    WeightPlan(Scope scope, Step.Weight step) {
        type = scope.kinds(step.type());
        Map<String, String> byProperty = new LinkedHashMap<>();
        step.properties().forEach((field, property) -> byProperty.put(property, field));
        vertexFields = List.copyOf(byProperty.values());
        edgeProperties = new FieldNames(List.copyOf(byProperty.keySet()));
        condition = Condition.all(step.filters(), name -> (properties, frame) -> properties.get(name));
    }

    /** The record's vertices that can lend a weight, under each beginning of their paths. */
    Map<List<Object>, List<Occurrence>> candidates(List<Occurrence> occurrences) {
        Map<List<Object>, List<Occurrence>> byPrefix = new HashMap<>();
        for (Occurrence occurrence : occurrences) {
            if (fits(occurrence)) {
                for (int length = 0; length <= occurrence.path().size(); length++) {
                    byPrefix.computeIfAbsent(occurrence.path().subList(0, length), prefix -> new ArrayList<>())
                            .add(occurrence);
                }
            }
        }
        return byPrefix;
    }

    /** The values for one edge; several if as many vertices are equally near, and then there is an edge for each. */
    List<Fields> values(Occurrence source, Occurrence target, Map<List<Object>, List<Occurrence>> candidates) {
        List<Occurrence> nearest = fits(target) ? List.of(target) : fits(source) ? List.of(source) : List.of();
        int longest = Math.max(source.path().size(), target.path().size());
        for (int length = longest; nearest.isEmpty() && length >= 0; length--) {
            for (List<Object> path : List.of(source.path(), target.path())) {
                if (nearest.isEmpty() && length <= path.size()) {
                    nearest = enclosingFirst(candidates.getOrDefault(path.subList(0, length), List.of()), length);
                }
            }
        }
        return nearest.isEmpty()
                ? List.of(Fields.NONE)
                : nearest.stream().map(this::valuesOf).toList();
    }

    /** Those that lie at a place itself are nearer than those nested in them. */
    private static List<Occurrence> enclosingFirst(List<Occurrence> atAndBelow, int depth) {
        List<Occurrence> at =
                atAndBelow.stream().filter(each -> each.path().size() == depth).toList();
        return at.isEmpty() ? atAndBelow : at;
    }

    private boolean fits(Occurrence occurrence) {
        return type.equals(occurrence.origin.kinds()) && condition.holds(occurrence.values, occurrence.frame);
    }

    private Fields valuesOf(Occurrence vertex) {
        @Nullable Object[] values = new Object[vertexFields.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = vertex.values.get(vertexFields.get(i));
        }
        return new Fields(edgeProperties, values);
    }
}
