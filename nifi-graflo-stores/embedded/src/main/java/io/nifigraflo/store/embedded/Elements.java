package io.nifigraflo.store.embedded;

import com.arcadedb.database.Document;
import com.arcadedb.database.MutableDocument;
import com.arcadedb.database.RID;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexId;
import io.nifigraflo.store.OnExisting;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.embedded.Catalog.EdgeTable;
import io.nifigraflo.store.embedded.Catalog.Role;
import io.nifigraflo.store.embedded.Catalog.Table;
import io.nifigraflo.store.embedded.Catalog.VertexTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keyed upserts and look-ups, for one thread. After an exception, the instance must not be used again. */
final class Elements {
    /** ArcadeDB keeps each name whole on a 64 kB page. */
    private static final int MAX_NAME_LENGTH = 10_000;

    /** About a tenth of the heap, for keys of usual length. */
    private static final long MAX_CACHED_VERTICES =
            Math.min(Runtime.getRuntime().maxMemory() / 2000, 1_000_000);

    private final Layout layout;
    private final Tables tables;

    /** Where recently used vertices are. A vertex is never moved or deleted. */
    private final LinkedHashMap<VertexId, RID> recentVertices = new LinkedHashMap<>(1024, 0.75f, true);

    Elements(Layout layout, Tables tables) {
        this.layout = layout;
        this.tables = tables;
    }

    List<Refusal> writeVertices(List<Vertex> vertices, OnExisting onExisting) {
        return writeEach(vertices.size(), position -> write(vertices.get(position), onExisting));
    }

    List<Refusal> writeEdges(List<Edge> edges, OnExisting onExisting) throws IOException {
        List<EdgeTable> homes = new ArrayList<>(edges.size());
        for (Edge edge : edges) {
            homes.add(layout.edgeTable(edge.relation()));
        }
        return writeEach(edges.size(), position -> write(edges.get(position), homes.get(position), onExisting));
    }

    Set<String> existingKeys(String type, Collection<String> keys) {
        Set<String> existing = new HashSet<>();
        for (String key : keys) {
            if (locate(new VertexId(type, key)) != null) {
                existing.add(key);
            }
        }
        return existing;
    }

    Optional<List<Vertex>> find(String type, List<String> fields, Collection<List<String>> values, int limit) {
        VertexTable table = Objects.requireNonNull(layout.vertexTable(type), type);
        TextIndex index = table.indexes().stream()
                .filter(candidate -> candidate.fields().equals(fields))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(fields + " is no secondary identity of " + type));
        Set<RID> found = new LinkedHashSet<>();
        for (List<String> texts : values) {
            found.addAll(tables.withEntry(table, index, TextIndex.entry(texts)));
            if (found.size() > limit) {
                return Optional.empty();
            }
        }
        return Optional.of(found.stream()
                .map(tables::load)
                .map(record -> {
                    Map<String, Object> properties = new LinkedHashMap<>(StoredProperties.decode(record));
                    properties
                            .keySet()
                            .removeIf(name ->
                                    !fields.contains(name) && !table.identity().contains(name));
                    return new Vertex(type, record.getString(StoredProperties.KEY), Fields.of(properties));
                })
                .toList());
    }

    private interface Write {
        void at(int position) throws Refused;
    }

    private List<Refusal> writeEach(int count, Write write) {
        List<Refusal> refusals = new ArrayList<>();
        tables.begin();
        for (int position = 0; position < count; position++) {
            try {
                write.at(position);
            } catch (Refused refused) {
                refusals.add(new Refusal(position, refused.reason));
            }
            tables.commitIfLarge();
        }
        tables.commit();
        return refusals;
    }

    private void write(Vertex vertex, OnExisting onExisting) throws Refused {
        VertexTable table = layout.vertexTable(vertex.type());
        if (table == null) {
            throw new Refused("the graph has no vertex type \"" + vertex.type() + "\"");
        }
        RID stored = locate(vertex.id());
        if (stored == null) {
            Map<String, Object> properties = newRecord(table, vertex.key(), vertex.properties(), List.of());
            remember(vertex.id(), tables.newVertex(table).set(properties).save().getIdentity());
        } else if (onExisting == OnExisting.UPDATE) {
            update(table, tables.load(stored), vertex.properties(), List.of());
        }
    }

    private void write(Edge edge, EdgeTable table, OnExisting onExisting) throws Refused {
        List<String> ends = List.of(edge.source().type(), edge.target().type());
        RID stored = tables.withKey(table, edge.key());
        if (stored == null) {
            RID source = end(edge.source());
            RID target = end(edge.target());
            Map<String, Object> properties = newRecord(table, edge.key(), edge.properties(), ends);
            if (table.role() == Role.SHARED) {
                properties.put(StoredProperties.RELATION, Objects.requireNonNull(edge.relation()));
            }
            tables.load(source).asVertex().newEdge(table.label(), target, properties);
        } else if (onExisting == OnExisting.UPDATE) {
            update(table, tables.load(stored), edge.properties(), ends);
        }
    }

    private Map<String, Object> newRecord(Table table, String key, Fields fields, List<String> ends) throws Refused {
        Map<String, Object> properties = encode(fields);
        properties.put(StoredProperties.KEY, key);
        addIndexEntries(table, ends, properties, name -> null);
        return properties;
    }

    private void update(Table table, Document stored, Fields fields, List<String> ends) throws Refused {
        Map<String, Object> changes = encode(fields);
        changes.entrySet().removeIf(change -> change.getValue().equals(stored.get(change.getKey())));
        if (!changes.isEmpty()) {
            addIndexEntries(table, ends, changes, stored::get);
            MutableDocument changed = stored.modify();
            changed.set(changes).save();
        }
    }

    private static Map<String, Object> encode(Fields fields) throws Refused {
        Map<String, Object> properties = StoredProperties.encode(fields);
        for (String name : properties.keySet()) {
            if (name.length() > MAX_NAME_LENGTH) {
                throw new Refused("a property's name is longer than " + MAX_NAME_LENGTH + " characters");
            }
        }
        return properties;
    }

    /** Adds to the changes each index entry that they alter. Uniqueness is checked here, so that no commit fails. */
    private void addIndexEntries(
            Table table, List<String> ends, Map<String, Object> changes, Function<String, @Nullable Object> stored)
            throws Refused {
        for (TextIndex index : table.indexes()) {
            String entry = index.ends().equals(ends)
                    ? index.entry(name -> changes.containsKey(name) ? changes.get(name) : stored.apply(name))
                    : null;
            if (entry == null || entry.equals(stored.apply(index.property()))) {
                continue;
            }
            if (index.unique() && !tables.withEntry(table, index, entry).isEmpty()) {
                throw new Refused("the unique index on " + index.fields() + " of \"" + table.label()
                        + "\" has that value already");
            }
            changes.put(index.property(), entry);
        }
    }

    private RID end(VertexId id) throws Refused {
        RID stored = locate(id);
        if (stored == null) {
            throw new Refused("no vertex of type \"" + id.type() + "\" has the key " + id.key());
        }
        return stored;
    }

    private @Nullable RID locate(VertexId id) {
        RID stored = recentVertices.get(id);
        if (stored == null) {
            VertexTable table = layout.vertexTable(id.type());
            stored = table == null ? null : tables.withKey(table, id.key());
            if (stored != null) {
                remember(id, stored);
            }
        }
        return stored;
    }

    private void remember(VertexId id, RID stored) {
        recentVertices.put(id, stored);
        if (recentVertices.size() > MAX_CACHED_VERTICES) {
            recentVertices.pollFirstEntry();
        }
    }

    /** Thrown before any part of the element is written. */
    private static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        private final String reason;

        Refused(String reason) {
            super(reason, null, false, false);
            this.reason = reason;
        }
    }
}
