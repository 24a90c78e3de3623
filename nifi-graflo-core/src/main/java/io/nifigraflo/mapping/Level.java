package io.nifigraflo.mapping;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One compiled pipeline. Its steps run by kind: descend, transform, router, vertex; edges wait for the whole record. */
final class Level {
    private final List<Descent> descents;
    private final List<Consumer<Frame>> transforms;
    private final @Nullable Condition condition;
    private final List<RouterPlan> routers;
    private final List<AmongPlan> amongs;
    private final List<VertexPlan> vertices;
    private final List<EdgePlan> edges;

    private record Descent(Step.Descend step, int field, Level level) {}

    Level(Scope scope, List<Step> pipeline, List<Filter> filters) {
        descents = Scope.steps(pipeline, Step.Descend.class)
                .map(step -> new Descent(
                        step,
                        step.key() == null ? FieldTable.MISSING : scope.fields.named(step.key()),
                        new Level(scope, step.pipeline(), List.of())))
                .toList();
        transforms = new Transforms(scope).of(pipeline);
        condition = filters.isEmpty()
                ? null
                : Condition.all(filters, name -> {
                    int field = scope.fields.named(name);
                    return (properties, frame) -> frame.get(field);
                });
        routers = Scope.steps(pipeline, Step.Router.class)
                .map(step -> new RouterPlan(scope, step))
                .toList();
        amongs = Scope.steps(pipeline, Step.Among.class)
                .map(step -> new AmongPlan(scope, step))
                .toList();
        vertices = Scope.steps(pipeline, Step.Vertex.class)
                .map(step -> new VertexPlan(
                        scope,
                        scope.catalog.vertex(step.type()),
                        new Occurrence.Origin(scope.kinds(step.type()), step.role(), step.lookupOnly()),
                        step.extraction(),
                        false))
                .toList();
        edges = Scope.steps(pipeline, Step.Edge.class)
                .map(step -> new EdgePlan(scope, step, pipeline))
                .toList();
    }

    List<RouterPlan> routers() {
        return routers;
    }

    List<AmongPlan> amongs() {
        return amongs;
    }

    List<VertexPlan> vertices() {
        return vertices;
    }

    /** This level and all below it. */
    Stream<Level> withNested() {
        return Stream.concat(
                Stream.of(this),
                descents.stream().flatMap(descent -> descent.level().withNested()));
    }

    /** False if the resource's filters turn the record away. */
    boolean run(Frame frame, Findings findings) {
        int start = findings.occurrences.size();
        for (int i = 0; i < descents.size(); i++) {
            descend(descents.get(i), frame, findings);
        }
        for (int i = 0; i < transforms.size(); i++) {
            transforms.get(i).accept(frame);
        }
        if (condition != null && !condition.holds(Fields.NONE, frame)) {
            return false;
        }
        for (int i = 0; i < routers.size(); i++) {
            routers.get(i).run(frame, findings);
        }
        for (int i = 0; i < amongs.size(); i++) {
            amongs.get(i).run(frame, findings);
        }
        for (int i = 0; i < vertices.size(); i++) {
            vertices.get(i).run(frame, null, findings);
        }
        if (!edges.isEmpty() && findings.occurrences.size() > start) {
            findings.edgeSites.add(new Findings.EdgeSite(edges, frame, start, findings.occurrences.size()));
        }
        return true;
    }

    private static void descend(Descent descent, Frame frame, Findings findings) {
        Level level = descent.level();
        String key = descent.step().key();
        if (key != null) {
            level.runOn(frame.column(descent.field()), frame, extended(frame.path(), key), findings);
        } else if (!descent.step().anyKey()) {
            level.runOn(frame.value(), frame, frame.path(), findings);
        } else if (frame.value() instanceof Fields object) {
            object.forEach((name, value) -> level.runOn(value, frame, extended(frame.path(), name), findings));
        }
    }

    private void runOn(@Nullable Object value, Frame parent, List<Object> path, Findings findings) {
        if (value instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                Object item = items.get(i);
                if (item != null && !Values.isAbsent(item)) {
                    run(findings.frame(parent, extended(path, i), item), findings);
                }
            }
        } else if (value != null && !Values.isAbsent(value)) {
            run(findings.frame(parent, path, value), findings);
        }
    }

    private static List<Object> extended(List<Object> path, Object part) {
        List<Object> longer = new ArrayList<>(path.size() + 1);
        longer.addAll(path);
        longer.add(part);
        return longer;
    }
}
