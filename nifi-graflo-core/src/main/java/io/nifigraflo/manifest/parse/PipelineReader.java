package io.nifigraflo.manifest.parse;

import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.manifest.Step;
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
final class PipelineReader {
    private final Catalog catalog;
    private final CallReader calls;
    private final VertexStepReader vertices;
    private final OnAmbiguous onAmbiguous;

    PipelineReader(Catalog catalog, CallReader calls, OnAmbiguous onAmbiguous) {
        this.catalog = catalog;
        this.calls = calls;
        this.vertices = new VertexStepReader(catalog.vertices());
        this.onAmbiguous = onAmbiguous;
    }

    /** The steps in written order, followed by the implicit ones. */
    List<Step> read(Node pipeline, Level level) {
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
            if (step instanceof Step.Rename rename) {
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
    private void readEdges(Map<Integer, Section> edgeSteps, Level level, Map<Integer, List<Step>> steps) {
        EdgeStepReader edges = new EdgeStepReader(catalog, level, onAmbiguous);
        edgeSteps.forEach((position, section) -> steps.put(position, edges.read(section)));
        if (edges.lostAnEnd()) {
            level.markUnsound();
        }
    }

    private @Nullable Step step(StepKind.Unwrapped written, Level level) {
        Section section = written.section();
        return switch (written.kind()) {
            case VERTEX -> vertices.vertex(section, level);
            case VERTEX_ROUTER ->
                section.has("among") ? vertices.among(section, level) : vertices.router(section, level);
            case DESCEND -> descend(section, level);
            case TRANSFORM -> transform(section, level);
            case EDGE -> throw new IllegalArgumentException("edge steps are read last");
        };
    }

    private @Nullable Step descend(Section section, Level level) {
        String key = section.get("key").text();
        boolean anyKey = section.get("any_key").flag(false);
        if (anyKey) {
            section.refuse("cannot be used with any_key", "key");
        }
        List<Step> pipeline = read(section.required("pipeline"), level.descend(key, anyKey));
        return key == null && section.has("key") ? null : new Step.Descend(key, anyKey, pipeline);
    }

    private @Nullable Step transform(Section section, Level level) {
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
