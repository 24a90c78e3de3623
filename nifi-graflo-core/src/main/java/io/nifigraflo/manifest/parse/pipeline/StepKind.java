package io.nifigraflo.manifest.parse.pipeline;

import static io.nifigraflo.text.Names.quoted;

import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.text.Names;
import io.nifigraflo.yaml.Node;
import io.nifigraflo.yaml.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kinds of step, and how to tell which one a map is. */
enum StepKind {
    VERTEX(Shape.VERTEX_STEP, "vertex"),
    VERTEX_ROUTER(Shape.ROUTER_STEP, "type_field among type_map vertex_from_map type_separator"),
    DESCEND(Shape.DESCEND_STEP, "key any_key recurse pipeline apply"),
    TRANSFORM(Shape.TRANSFORM_STEP, "rename call"),
    EDGE(Shape.EDGE_STEP, "source target to source_role target_role source_type_field target_type_field links");

    private static final List<String> WRAPPERS =
            List.of("vertex_router", "descend", "transform", "edge", "create_edge");

    private final Shape shape;
    private final String tellingKeys;

    StepKind(Shape shape, String tellingKeys) {
        this.shape = shape;
        this.tellingKeys = tellingKeys;
    }

    /** A step's own keys, out of their wrapper if they had one. */
    record Unwrapped(StepKind kind, Section section) {}

    static @Nullable Unwrapped unwrap(Node step) {
        if (!step.isMap()) {
            step.expected("a step such as {vertex: person}");
            return null;
        }
        Map<String, Node> entries = step.entries();
        List<String> telling = new ArrayList<>(WRAPPERS);
        Arrays.stream(values()).forEach(kind -> telling.addAll(kind.tellingKeys()));
        String key = telling.stream()
                .filter(entries::containsKey)
                .findFirst()
                .or(() -> entries.keySet().stream()
                        .filter(written -> !written.equals("type"))
                        .flatMap(written -> Names.nearest(written, telling).stream())
                        .min(Comparator.comparingInt(telling::indexOf)))
                .orElse(null);
        if (key != null && WRAPPERS.contains(key)) {
            return wrapped(step, key);
        }
        Node type = entries.getOrDefault("type", step.absent());
        Optional<StepKind> kind = type.constant(StepKind.class)
                .or(() -> Arrays.stream(values())
                        .filter(candidate ->
                                key != null && candidate.tellingKeys().contains(key))
                        .findFirst());
        if (kind.isEmpty() && !type.isPresent()) {
            step.report("a step needs one of the keys vertex, vertex_router, edge, transform and descend");
        }
        return kind.map(found -> new Unwrapped(found, step.section(found.shape)))
                .orElse(null);
    }

    private static @Nullable Unwrapped wrapped(Node step, String wrapper) {
        StepKind kind = wrapper.equals("create_edge") ? EDGE : valueOf(wrapper.toUpperCase(Locale.ROOT));
        List<String> beside = step.entries().keySet().stream()
                .filter(key -> !key.equals("type")
                        && Names.nearest(key, List.of(wrapper)).isEmpty())
                .toList();
        if (!beside.isEmpty()) {
            step.report(quoted(beside.getFirst()) + " cannot stand beside " + quoted(wrapper)
                    + "; indent it further if it belongs to that step, or start a new step with a dash");
            return null;
        }
        Section outer = step.section(Shape.WRAPPED_STEP);
        Section inner = outer.required(kind.word()).section(kind.shape);
        outer.get("type").word(kind.word());
        inner.get("type").word(kind.word());
        return new Unwrapped(kind, inner);
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    private List<String> tellingKeys() {
        return List.of(tellingKeys.split(" ", -1));
    }
}
