package io.nifigraflo.cli.twins;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Finds twins: a type whose vertices have nothing but an id, while another type has those ids. The edges then went to
 * empty copies of the vertices that were meant.
 */
public final class Twins {
    /** So many ids of each type are looked for. */
    public static final int SAMPLE = 200;

    private final Map<String, Set<String>> bareIds;

    /** For each of the ids that were found, how often. */
    private final Map<Suspicion, Map<String, Long>> found = new LinkedHashMap<>();

    private record Suspicion(String bareType, String type, String property) {}

    /** @param bareIds some ids of each type that no record describes */
    public Twins(Map<String, Set<String>> bareIds) {
        this.bareIds = bareIds;
    }

    /** Adds a bare vertex's id to those of its type, while they are few. */
    public static void sample(Fields identity, Set<String> ids) {
        if (ids.size() < SAMPLE) {
            List<String> parts = new ArrayList<>();
            identity.forEach((name, part) -> parts.add(Values.text(part)));
            ids.add(String.join(", ", parts));
        }
    }

    /** @param hasEdges whether the vertex is joined to anything; it is asked seldom */
    public void observe(String type, List<String> identity, Fields properties, BooleanSupplier hasEdges) {
        bareIds.forEach((bareType, ids) -> properties.forEach((property, value) -> {
            String text = Values.isScalar(value) ? Values.text(value) : "";
            if (!bareType.equals(type) && ids.contains(text)) {
                boolean isId = identity.equals(List.of(property));
                // Small numbers are in every table, and a property may just repeat what an edge says.
                boolean isNumber = text.chars().allMatch(Character::isDigit);
                if ((isId && !isNumber) || ((isId || !isNumber) && !hasEdges.getAsBoolean())) {
                    found.computeIfAbsent(new Suspicion(bareType, type, property), unused -> new LinkedHashMap<>())
                            .merge(text, 1L, Long::sum);
                }
            }
        }));
    }

    /** A sentence for each type that seems to be a twin. */
    public List<String> sentences() {
        Map<String, String> sentences = new LinkedHashMap<>();
        found.forEach((twin, ids) -> {
            // What many vertices share, as people do a country, is not what edges meant to find them by.
            boolean tellsApart =
                    ids.values().stream().mapToLong(Long::longValue).sum() < 2L * ids.size();
            if (tellsApart
                    && ids.size() * 2
                            > bareIds.getOrDefault(twin.bareType(), Set.of()).size()) {
                sentences.putIfAbsent(
                        twin.bareType(),
                        "The type " + twin.bareType() + " may be an empty twin of " + twin.type()
                                + ": its vertices have only an id, and most of those, such as "
                                + Names.quoted(ids.keySet().iterator().next()) + ", are a value of "
                                + Names.quoted(twin.property()) + " there.");
            }
        });
        return List.copyOf(sentences.values());
    }
}
