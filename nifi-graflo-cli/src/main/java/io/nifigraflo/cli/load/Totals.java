package io.nifigraflo.cli.load;

import io.nifigraflo.cli.console.Table;
import io.nifigraflo.graph.Values;
import io.nifigraflo.manifest.Schema;
import io.nifigraflo.store.embedded.BareVertices;
import io.nifigraflo.store.embedded.EmbeddedGraph;
import io.nifigraflo.store.embedded.SharedRelations;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a whole graph holds after a load.
 *
 * @param notes a sentence for each thing in it that may not be meant
 */
record Totals(Counts counts, List<String> notes) {
    private static final int EXAMPLES = 3;

    static Totals of(EmbeddedGraph graph, Schema schema) {
        Counts counts = new Counts();
        counts.vertices().putAll(graph.vertexCounts());
        graph.edgeCounts()
                .forEach(
                        (relation, count) -> counts.edges().put(Objects.requireNonNullElse(relation, "(none)"), count));
        List<String> notes = new ArrayList<>();
        if (!counts.edges().isEmpty()) {
            schema.vertices().stream()
                    .filter(type -> type.properties().size() > type.identity().size())
                    .forEach(type -> bareVertices(graph, type.name()).ifPresent(notes::add));
        }
        SharedRelations shared = graph.sharedRelations(EXAMPLES);
        if (!shared.edgeCounts().isEmpty()) {
            long edges = shared.furtherEdges()
                    + shared.edgeCounts().values().stream()
                            .mapToLong(Long::longValue)
                            .sum();
            notes.add("Edges of undeclared relations that share the edge type _other: " + new Table.Count(edges)
                    + ", such as "
                    + shared.edgeCounts().keySet().stream().map(Names::quoted).collect(Collectors.joining(", "))
                    + ". Declare a relation to give it a type of its own.");
        }
        return new Totals(counts, notes);
    }

    private static Optional<String> bareVertices(EmbeddedGraph graph, String type) {
        BareVertices bare = graph.bareVertices(type, EXAMPLES);
        if (bare.count() == 0) {
            return Optional.empty();
        }
        String examples = bare.examples().stream()
                .map(identity ->
                        identity.toMap().values().stream().map(Values::text).collect(Collectors.joining(", ")))
                .map(Names::quoted)
                .collect(Collectors.joining(", "));
        return Optional.of("Vertices of type " + type + " that have only an id, as when only edges name them: "
                + new Table.Count(bare.count()) + ", such as " + examples + ".");
    }
}
