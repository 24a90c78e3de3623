package io.nifigraflo.mapping.edge;

import io.nifigraflo.mapping.vertex.Occurrence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Decides which of a record's vertices an edge joins, by where they lie. */
final class Pairing {
    /** Stands for the next part of a path that ends here. */
    private static final Object HERE = new Object();

    private Pairing() {}

    /** Every source with every target but itself. */
    static void everyPair(List<Occurrence> sources, List<Occurrence> targets, BiConsumer<Occurrence, Occurrence> join) {
        for (Occurrence source : sources) {
            for (Occurrence target : targets) {
                if (!source.equals(target)) {
                    join.accept(source, target);
                }
            }
        }
    }

    /** Every source with every target, except across the items of a list whose items each stand for themselves. */
    static void differentTypes(
            List<Occurrence> sources, List<Occurrence> targets, int depth, BiConsumer<Occurrence, Occurrence> join) {
        if (sources.size() == 1 && targets.size() == 1 && sources.get(0).path().size() <= depth) {
            if (!sources.get(0).equals(targets.get(0))) {
                join.accept(sources.get(0), targets.get(0));
            }
            return;
        }
        Map<Object, List<Occurrence>> sourceBranches = branches(sources, depth);
        Map<Object, List<Occurrence>> targetBranches = branches(targets, depth);
        boolean itemByItem = sourceBranches.keySet().stream()
                        .anyMatch(branch -> branch instanceof Integer && targetBranches.containsKey(branch))
                || (lieInsideItems(sources, depth) && lieInsideItems(targets, depth));
        Map<Object, List<Occurrence>> outsideItems = new LinkedHashMap<>(targetBranches);
        outsideItems.keySet().removeIf(Integer.class::isInstance);
        sourceBranches.forEach((branch, here) -> {
            List<Occurrence> sameBranch = targetBranches.getOrDefault(branch, List.of());
            if (HERE.equals(branch)) {
                everyPair(here, sameBranch, join);
            } else if (!sameBranch.isEmpty()) {
                differentTypes(here, sameBranch, depth + 1, join);
            }
            (itemByItem && branch instanceof Integer ? outsideItems : targetBranches).forEach((other, there) -> {
                if (!other.equals(branch)) {
                    everyPair(here, there, join);
                }
            });
        });
    }

    /** As {@link #differentTypes}, but a vertex inside a type that is nested in itself belongs to the nearest alone. */
    static void nearest(
            List<Occurrence> sources,
            List<Occurrence> targets,
            Enclosures ofSources,
            Enclosures ofTargets,
            int depth,
            BiConsumer<Occurrence, Occurrence> join) {
        BiConsumer<Occurrence, Occurrence> ifNearest = (source, target) -> {
            if (ofSources.allows(source, target) && ofTargets.allows(target, source)) {
                join.accept(source, target);
            }
        };
        // Enclosed vertices go straight to their owners, so that the work on a large tree is not quadratic.
        Set<Occurrence> freeTargets = ofSources.joinEnclosed(targets, ifNearest);
        Set<Occurrence> freeSources = ofTargets.joinEnclosed(sources, (target, source) -> {
            if (freeTargets.contains(target)) {
                ifNearest.accept(source, target);
            }
        });
        if (!freeSources.isEmpty() && !freeTargets.isEmpty()) {
            differentTypes(sources, targets, depth, (source, target) -> {
                if (freeSources.contains(source) && freeTargets.contains(target)) {
                    join.accept(source, target);
                }
            });
        }
    }

    /** As {@link #sameType}, but a vertex that others enclose is joined to those directly above it. */
    static void tree(
            List<Occurrence> sources,
            List<Occurrence> targets,
            Enclosures ofSources,
            int depth,
            BiConsumer<Occurrence, Occurrence> join) {
        sameType(sources, targets, depth, (source, target) -> {
            if (ofSources.parentsOf(target) == null) {
                join.accept(source, target);
            }
        });
        for (Occurrence target : targets) {
            everyPair(Objects.requireNonNullElse(ofSources.parentsOf(target), List.of()), List.of(target), join);
        }
    }

    /** The shallowest location is the source of all others; vertices that share the only one are joined in order. */
    static void sameType(
            List<Occurrence> sources, List<Occurrence> targets, int depth, BiConsumer<Occurrence, Occurrence> join) {
        if (sources.isEmpty()) {
            return;
        }
        Occurrence first =
                sources.stream().min(Comparator.comparingInt(Occurrence::depth)).orElseThrow();
        int list = listThatSplits(sources, first, depth);
        if (list >= 0) {
            Predicate<Occurrence> inList =
                    each -> commonLength(each.path(), first.path()) >= list && branch(each, list) instanceof Integer;
            Map<Object, List<Occurrence>> targetItems =
                    branches(targets.stream().filter(inList).toList(), list);
            List<Occurrence> outside = targets.stream().filter(inList.negate()).toList();
            branches(sources.stream().filter(inList).toList(), list).forEach((item, here) -> {
                List<Occurrence> inReach = new ArrayList<>(targetItems.getOrDefault(item, List.of()));
                inReach.addAll(outside);
                sameType(here, inReach, list + 1, join);
            });
            return;
        }
        List<Occurrence> shallowest =
                sources.stream().filter(source -> together(source, first)).toList();
        List<Occurrence> others =
                targets.stream().filter(target -> !together(target, first)).toList();
        if (!others.isEmpty()) {
            everyPair(shallowest, others, join);
            return;
        }
        // The items of a list of ids are not joined to each other.
        for (int i = 0; !first.isListed() && i < shallowest.size(); i++) {
            everyPair(List.of(shallowest.get(i)), shallowest.subList(i + 1, shallowest.size()), join);
        }
    }

    /** Where a list stands in the paths, if several of its items hold equally shallow sources; else -1. */
    private static int listThatSplits(List<Occurrence> sources, Occurrence first, int from) {
        int list = -1;
        for (Occurrence rival : sources) {
            int fork = commonLength(rival.path(), first.path());
            if (rival.depth() == first.depth()
                    && fork >= from
                    && branch(rival, fork) instanceof Integer
                    && branch(first, fork) instanceof Integer) {
                list = list < 0 ? fork : Math.min(list, fork);
            }
        }
        return list;
    }

    private static int commonLength(List<Object> one, List<Object> other) {
        int length = 0;
        while (length < one.size() && length < other.size() && one.get(length).equals(other.get(length))) {
            length++;
        }
        return length;
    }

    static boolean together(Occurrence one, Occurrence other) {
        return one.path().equals(other.path())
                && Objects.equals(one.origin.role(), other.origin.role())
                && one.isListed() == other.isListed();
    }

    private static boolean lieInsideItems(List<Occurrence> occurrences, int depth) {
        return occurrences.stream().allMatch(each -> each.path().size() > depth + 1);
    }

    private static Object branch(Occurrence occurrence, int depth) {
        return occurrence.path().size() > depth ? occurrence.path().get(depth) : HERE;
    }

    private static Map<Object, List<Occurrence>> branches(List<Occurrence> occurrences, int depth) {
        Map<Object, List<Occurrence>> branches = new LinkedHashMap<>();
        for (Occurrence occurrence : occurrences) {
            branches.computeIfAbsent(branch(occurrence, depth), branch -> new ArrayList<>())
                    .add(occurrence);
        }
        return branches;
    }
}
