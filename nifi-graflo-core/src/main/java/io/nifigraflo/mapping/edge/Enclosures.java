package io.nifigraflo.mapping.edge;

import io.nifigraflo.mapping.vertex.Occurrence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The places of one end's vertices in a record, for a type that may be nested in itself. */
final class Enclosures {
    private static final Enclosures FLAT = new Enclosures(List.of(), List.of());

    private final Map<List<Object>, List<Occurrence>> byPlace = new HashMap<>();
    private final Set<Occurrence> members;
    private final boolean nested;

    private Enclosures(List<Occurrence> vertices, List<Occurrence> leftOut) {
        members = new HashSet<>(vertices);
        vertices.forEach(vertex -> byPlace.computeIfAbsent(vertex.path(), path -> new ArrayList<>())
                .add(vertex));
        leftOut.forEach(vertex -> byPlace.putIfAbsent(vertex.path(), List.of()));
        nested = byPlace.keySet().stream().anyMatch(path -> nearest(path, path.size() - 1) != null);
    }

    /** Those that are left out are never joined, but what they enclose is still theirs. */
    static Enclosures of(List<Occurrence> vertices, List<Occurrence> leftOut) {
        boolean equallyDeep = leftOut.isEmpty();
        for (int i = 1; equallyDeep && i < vertices.size(); i++) {
            equallyDeep =
                    vertices.get(i).path().size() == vertices.get(0).path().size();
        }
        return equallyDeep ? FLAT : new Enclosures(vertices, leftOut);
    }

    /** Whether one of them lies inside another. */
    boolean isNested() {
        return nested;
    }

    /** The place of the nearest of these that encloses another vertex; null if none does, or they are not nested. */
    private @Nullable List<Object> ownerPlace(Occurrence other) {
        return nested && !members.contains(other)
                ? nearest(other.path(), other.path().size())
                : null;
    }

    /** False if the other vertex belongs to another one of these. */
    boolean allows(Occurrence member, Occurrence other) {
        List<Object> place = ownerPlace(other);
        return place == null || place.equals(member.path());
    }

    /** Joins each of the others to its owners, which come first in the pair, and returns those that have none. */
    Set<Occurrence> joinEnclosed(List<Occurrence> others, BiConsumer<Occurrence, Occurrence> join) {
        Set<Occurrence> free = new HashSet<>();
        for (Occurrence other : others) {
            List<Object> place = ownerPlace(other);
            if (place == null) {
                free.add(other);
            } else {
                Pairing.everyPair(byPlace.getOrDefault(place, List.of()), List.of(other), join);
            }
        }
        return free;
    }

    /** For a vertex of the same type, those directly above it; null if none encloses it. */
    @Nullable
    List<Occurrence> parentsOf(Occurrence child) {
        List<Object> path = child.path();
        boolean besideOwner = (child.isListed() || child.origin.role() != null)
                && byPlace.getOrDefault(path, List.of()).stream()
                        .anyMatch(other -> !other.isListed() && (child.isListed() || other.origin.role() == null));
        List<Object> place = nearest(path, besideOwner ? path.size() : path.size() - 1);
        if (place == null) {
            return null;
        }
        List<Occurrence> there = byPlace.getOrDefault(place, List.of());
        return there.stream()
                .min(Comparator.comparingInt(Occurrence::depth))
                .map(first -> there.stream()
                        .filter(each -> Pairing.together(each, first))
                        .toList())
                .orElse(List.of());
    }

    /** The longest beginning of the path, up to this length, at which one of them lies. */
    private @Nullable List<Object> nearest(List<Object> path, int longest) {
        for (int length = longest; length >= 0; length--) {
            if (byPlace.containsKey(path.subList(0, length))) {
                return path.subList(0, length);
            }
        }
        return null;
    }
}
