package io.nifigraflo.manifest.parse.pipeline;

import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.manifest.parse.schema.DeclaredSchema;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline and those nested in it. */
public final class PipelineReader {
    private final DeclaredSchema declared;
    private final CallReader calls;
    private final VertexStepReader vertices;
    private final OnAmbiguous onAmbiguous;

    public PipelineReader(DeclaredSchema declared, CallReader calls, OnAmbiguous onAmbiguous) {
        this.declared = declared;
        this.calls = calls;
        this.vertices = new VertexStepReader(declared.vertices());
        this.onAmbiguous = onAmbiguous;
    }

    OnAmbiguous onAmbiguous() {
        return onAmbiguous;
    }

    /** The steps in written order, followed by the implicit ones. */
    public List<Step> read(Node pipeline, PipelineScope level) {
        List<Node> items = pipeline.isMap() ? List.of(pipeline) : pipeline.items();
        if (!pipeline.isList() && !pipeline.isMap()) {
            level.markUnsound();
        }
        SortedMap<Integer, List<Step>> steps = new TreeMap<>();
        Map<Integer, Section> edgeSteps = new LinkedHashMap<>();
        Set<String> renamed = new HashSet<>();
        Section firstRename = null;
        for (int i = 0; i < items.size(); i++) {
            StepKind.Unwrapped written = StepKind.unwrap(items.get(i));
            if (written != null && written.kind() == StepKind.EDGE) {
                edgeSteps.put(i, written.section());
                continue;
            }
            Step step = written == null ? null : step(written, level);
            if (written == null || step == null || !written.section().isIntact()) {
                level.markUnsound();
                continue;
            }
            steps.put(i, List.of(step));
            if (step.unguarded() instanceof Step.Rename rename) {
                renamed.addAll(rename.newNames().values());
                firstRename = Objects.requireNonNullElse(firstRename, written.section());
            }
        }
        if (firstRename != null && !level.hasGivers() && !(level.isTop() && items.size() == 1)) {
            steps.put(items.size(), vertices.implicit(renamed, firstRename, level));
        }
        readEdges(edgeSteps, level, steps);
        return steps.values().stream().flatMap(List::stream).toList();
    }

    /** Edges come last, as they refer to the other steps wherever those are written. */
    private void readEdges(Map<Integer, Section> edgeSteps, PipelineScope level, Map<Integer, List<Step>> steps) {
        EdgeStepReader edges = new EdgeStepReader(declared, level, onAmbiguous);
        edgeSteps.forEach((position, section) -> steps.put(position, edges.read(section)));
        if (edges.lostAnEnd()) {
            level.markUnsound();
        }
    }

    private @Nullable Step step(StepKind.Unwrapped written, PipelineScope level) {
        Section section = written.section();
        return switch (written.kind()) {
            case VERTEX -> vertices.vertex(section, level);
            case VERTEX_ROUTER ->
                section.has("among") ? vertices.among(section, level) : vertices.router(section, level);
            case DESCEND -> section.get("recurse").flag(false) ? recurse(section, level) : descend(section, level);
            case TRANSFORM -> guarded(section.get("when"), transform(section, level));
            case EDGE -> throw new IllegalArgumentException("edge steps are read last");
        };
    }

    private static @Nullable Step recurse(Section section, PipelineScope level) {
        section.refuse("cannot be used with recurse, which runs the steps of this level again", "pipeline");
        if (section.get("any_key").flag(false)) {
            section.refuse("cannot be used with recurse", "any_key");
        }
        String key = section.required("key").text();
        level.descend(key, false);
        return key == null ? null : new Step.Recurse(key);
    }

    private @Nullable Step descend(Section section, PipelineScope level) {
        String key = section.get("key").text();
        boolean anyKey = section.get("any_key").flag(false);
        if (anyKey) {
            section.refuse("cannot be used with any_key", "key");
        }
        List<Step> pipeline = read(section.required("pipeline"), level.descend(key, anyKey));
        return key == null && section.has("key") ? null : new Step.Descend(key, anyKey, pipeline);
    }

    private static @Nullable Step guarded(Node when, @Nullable Step transform) {
        if (!when.isPresent()) {
            return transform;
        }
        Section guard = when.section(Shape.GUARD);
        String field = guard.required("field").text();
        Node texts = guard.required("in");
        if (texts.isList() && texts.items().isEmpty()) {
            texts.report("must not be empty");
        }
        return field == null || transform == null
                ? null
                : new Step.Guarded(field, Set.copyOf(texts.literals()), transform);
    }

    private @Nullable Step transform(Section section, PipelineScope level) {
        if (section.has("rename")) {
            int before = section.problems().reports();
            section.refuse("cannot be used with rename; make it a step of its own", "call");
            Map<String, String> newNames = section.get("rename").textMap();
            return section.problems().reports() == before ? new Step.Rename(newNames) : null;
        }
        if (!section.has("call")) {
            section.lacks("a transform needs rename or call");
            return null;
        }
        return calls.read(section.get("call").section(Shape.CALL), !level.isTop());
    }
}
