package io.nifigraflo.cli.draft.trial;

import io.nifigraflo.cli.draft.plan.DraftPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the tables that no edge joins to the others. Files that are given together mostly belong together. */
final class Islands {
    private record Island(List<DraftPlan.Table> tables, Set<String> types) {
        boolean hasEdges() {
            return tables.stream().anyMatch(table -> !table.node().links.isEmpty());
        }

        String names() {
            return tables.stream().map(table -> table.profile().name()).collect(Collectors.joining(", "));
        }
    }

    private Islands() {}

    /** A sentence for the tables without edges, and one if the others fall apart. The plan must have been surveyed. */
    static List<String> in(DraftPlan plan) {
        List<Island> islands = new ArrayList<>();
        for (DraftPlan.Table table : plan.tables()) {
            Island joined = new Island(new ArrayList<>(), new HashSet<>());
            table.node().withLinked().forEach(node -> joined.types().addAll(node.types()));
            for (Island other : List.copyOf(islands)) {
                if (!Collections.disjoint(other.types(), joined.types())) {
                    islands.remove(other);
                    joined.tables().addAll(other.tables());
                    joined.types().addAll(other.types());
                }
            }
            joined.tables().add(table);
            islands.add(joined);
        }
        List<String> alone = islands.stream()
                .filter(island -> !island.hasEdges())
                .map(Island::names)
                .toList();
        List<String> groups =
                islands.stream().filter(Island::hasEdges).map(Island::names).toList();
        List<String> sentences = new ArrayList<>();
        if (!alone.isEmpty()) {
            sentences.add("No edge was found for the vertices of " + String.join(", ", alone) + ".");
        }
        if (groups.size() > 1) {
            sentences.add("No edge was found between these groups of tables: " + String.join("; ", groups) + ".");
        }
        return sentences;
    }
}
