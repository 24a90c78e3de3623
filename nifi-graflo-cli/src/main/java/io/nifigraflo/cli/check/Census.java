package io.nifigraflo.cli.check;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.manifest.EdgeType;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Schema;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.MappingRun;
import io.nifigraflo.record.EdgeRecord;
import io.nifigraflo.record.End;
import io.nifigraflo.record.VertexRecord;
import io.nifigraflo.schema.EdgeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the vertices and edges of a dry run, and notes which declared properties they fill. */
final class Census implements MappingRun.Sink {
    /** Roughly the bytes that it spends on keys. Once those are used up, it no longer tells repeats apart. */
    static final long DEFAULT_MEMORY = 64L << 20;

    private static final int BYTES_PER_KEY = 80;

    private final Mapping mapping;
    private final Map<String, Group> vertices = new LinkedHashMap<>();
    private final Map<String, Group> edges = new LinkedHashMap<>();
    private final Map<String, Set<String>> unfilledOfVertices = new LinkedHashMap<>();
    private final Map<EdgeKind, Set<String>> unfilledOfEdges = new LinkedHashMap<>();
    private long memoryLeft;

    /** The vertices of one type, or the edges of one relation. */
    static final class Group {
        private final Map<String, Boolean> describedByKey = new HashMap<>();
        private long records;
        private long lookUps;

        long records() {
            return records;
        }

        long distinct() {
            return describedByKey.size();
        }

        /** The vertices that edges point at, but that no record describes. */
        long undescribed() {
            return describedByKey.values().stream()
                    .filter(described -> !described)
                    .count();
        }

        /** The edges that get their key only once an end is found in the store. */
        long lookUps() {
            return lookUps;
        }
    }

    Census(Mapping mapping, long memory) {
        this.mapping = mapping;
        this.memoryLeft = memory;
        Schema schema = mapping.manifest().schema();
        schema.vertices().forEach(type -> vertices.put(type.name(), new Group()));
        schema.edges().stream()
                .map(EdgeType::relation)
                .filter(Objects::nonNull)
                .forEach(relation -> edges.put(relation, new Group()));
    }

    @Override
    public void vertex(VertexRecord record) {
        Vertex vertex = record.vertex();
        count(Objects.requireNonNull(vertices.get(vertex.type())), vertex.key(), !record.reference());
        if (!record.reference()) {
            Set<String> unfilled = unfilledOfVertices.computeIfAbsent(
                    vertex.type(),
                    type -> names(mapping.catalog().vertex(type).declared().properties()));
            strikeFilled(unfilled, vertex.properties());
        }
    }

    @Override
    public void edge(EdgeRecord edge) {
        count(edges.computeIfAbsent(mapping.countedAs(edge.relation()), name -> new Group()), edge.key(), true);
        for (String source : types(edge.source())) {
            for (String target : types(edge.target())) {
                EdgeKind kind = mapping.catalog().edge(source, edge.relation(), target);
                if (kind != null) {
                    strikeFilled(
                            unfilledOfEdges.computeIfAbsent(
                                    kind, key -> names(key.declared().properties())),
                            edge.properties());
                }
            }
        }
    }

    @Override
    public void unmatched(Fields faultRecord) {
        // The run itself sums up the faults.
    }

    @Override
    public void rejected(Fields faultRecord) {
        // As above.
    }

    Map<String, Group> vertices() {
        return vertices;
    }

    Map<String, Group> edges() {
        return edges;
    }

    /** Whether the groups' distinct and undescribed elements are known. */
    boolean knowsAllKeys() {
        return memoryLeft >= 0;
    }

    /** For each type that some record describes, the declared properties that none fills. */
    Map<String, Set<String>> neverFilled() {
        Map<String, Set<String>> byType = new LinkedHashMap<>(unfilledOfVertices);
        unfilledOfEdges.forEach((kind, names) -> {
            EdgeType edge = kind.declared();
            String relation = Objects.requireNonNullElse(edge.relation(), "");
            byType.put(edge.source() + " -" + relation + "-> " + edge.target(), names);
        });
        byType.values().removeIf(Set::isEmpty);
        return byType;
    }

    private void count(Group group, @Nullable String key, boolean described) {
        group.records++;
        if (key == null) {
            group.lookUps++;
        } else if (knowsAllKeys()) {
            memoryLeft -= group.describedByKey.containsKey(key) ? 0 : BYTES_PER_KEY + key.length();
            group.describedByKey.merge(key, described, Boolean::logicalOr);
        }
    }

    private static void strikeFilled(Set<String> unfilled, Fields properties) {
        unfilled.removeIf(name -> properties.get(name) != null);
    }

    private static Set<String> names(List<Property> properties) {
        return properties.stream()
                .map(Property::name)
                .filter(name -> !name.equals(VertexKeys.KEY_FIELD))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static List<String> types(End end) {
        return switch (end) {
            case End.Known known -> List.of(known.vertex().type());
            case End.Lookup lookup -> lookup.types();
        };
    }
}
