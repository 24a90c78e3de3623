package io.nifigraflo.put;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.record.End;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.RejectedException;
import io.nifigraflo.schema.Catalog;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the stored ends of a batch's edges, with one request for each type and kind of identity. */
final class Lookups {
    private final Catalog catalog;
    private final Map<Way, Set<List<String>>> wanted = new LinkedHashMap<>();
    private final Map<Probe, List<Vertex>> found = new HashMap<>();

    /** The fields are a secondary identity, or none to find by key. */
    private record Way(String type, List<String> fields) {}

    /** One thing to look for: a key, or the texts of a secondary identity. */
    record Probe(Way way, List<String> values) {}

    Lookups(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Notes an end to be found. Rejects the record if no stored vertex could ever match. */
    List<Probe> ask(End end) {
        List<Probe> probes =
                switch (end) {
                    case End.Known known ->
                        List.of(byKey(known.vertex().type(), known.vertex().key()));
                    case End.Lookup lookup -> probes(lookup);
                };
        for (Probe probe : probes) {
            wanted.computeIfAbsent(probe.way(), way -> new LinkedHashSet<>()).add(probe.values());
        }
        return probes;
    }

    void fetch(GraphStore store) throws StoreException {
        for (Map.Entry<Way, Set<List<String>>> request : wanted.entrySet()) {
            Way way = request.getKey();
            if (way.fields().isEmpty()) {
                List<String> keys =
                        request.getValue().stream().map(List::getFirst).toList();
                for (String key : store.existingKeys(way.type(), keys)) {
                    found.put(byKey(way.type(), key), List.of(new Vertex(way.type(), key, Fields.NONE)));
                }
                continue;
            }
            for (Vertex vertex : store.find(way.type(), way.fields(), request.getValue())) {
                found.computeIfAbsent(new Probe(way, texts(vertex, way.fields())), probe -> new ArrayList<>())
                        .add(vertex);
            }
        }
    }

    /** The vertices that the edge is to end at; none if the end is missing. Rejects an ambiguous one if so told. */
    List<Vertex> answer(End end, List<Probe> probes) {
        List<Vertex> matches = probes.size() == 1
                ? found.getOrDefault(probes.getFirst(), List.of())
                : probes.stream()
                        .flatMap(probe -> found.getOrDefault(probe, List.of()).stream())
                        .toList();
        if (matches.size() < 2 || !(end instanceof End.Lookup lookup)) {
            return matches;
        }
        return switch (lookup.onAmbiguous()) {
            case ALL -> matches;
            case FIRST -> List.of(matches.stream().min(byIdentity()).orElseThrow());
            case SKIP -> throw ambiguous(lookup, matches, "so the edge is skipped");
            case ERROR -> throw ambiguous(lookup, matches, "where one was needed");
        };
    }

    private List<Probe> probes(End.Lookup lookup) {
        List<Probe> probes = new ArrayList<>();
        RejectedException unfit = null;
        for (String type : lookup.types()) {
            try {
                probes.add(probe(catalog.vertex(type), lookup));
            } catch (RejectedException e) {
                // Under among, an id that one type cannot have may well be another's.
                unfit = e;
            }
        }
        if (probes.isEmpty() && unfit != null) {
            throw unfit;
        }
        return probes;
    }

    private static Probe probe(VertexKind kind, End.Lookup lookup) {
        Set<String> given = Set.copyOf(lookup.values().names().asList());
        for (List<String> secondary : kind.declared().secondaryIdentities()) {
            if (lookup.types().size() == 1 && given.equals(Set.copyOf(secondary))) {
                List<String> texts = new ArrayList<>();
                for (Object value : typed(kind, secondary, lookup)) {
                    if (value == null) {
                        throw incomplete(kind, secondary);
                    }
                    texts.add(Values.text(value));
                }
                return new Probe(new Way(kind.name(), secondary), texts);
            }
        }
        List<String> identity = kind.identity().asList();
        String key = given.containsAll(identity) ? kind.key(typed(kind, identity, lookup)) : null;
        if (key == null) {
            throw incomplete(kind, identity);
        }
        return byKey(kind.name(), key);
    }

    private static @Nullable Object[] typed(VertexKind kind, List<String> fields, End.Lookup lookup) {
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = lookup.values().get(fields.get(i));
            values[i] = lookup.types().size() == 1
                    ? kind.typing(fields.get(i)).convertAgain(value)
                    : kind.typing(fields.get(i)).convert(value);
        }
        return values;
    }

    private static Probe byKey(String type, String key) {
        return new Probe(new Way(type, List.of()), List.of(key));
    }

    private Comparator<Vertex> byIdentity() {
        return Comparator.comparing(
                        (Vertex vertex) -> texts(
                                        vertex,
                                        catalog.vertex(vertex.type()).identity().asList())
                                .toArray(String[]::new),
                        Arrays::compare)
                .thenComparing(Vertex::key);
    }

    private static List<String> texts(Vertex vertex, List<String> fields) {
        return fields.stream()
                .map(field -> {
                    Object value = vertex.properties().get(field);
                    return value == null ? "" : Values.text(value);
                })
                .toList();
    }

    private static RejectedException incomplete(VertexKind kind, List<String> fields) {
        return new Fault("too little to find a " + kind.name() + " by", ": it needs " + fields).rejection();
    }

    private static RejectedException ambiguous(End.Lookup lookup, List<Vertex> matches, String consequence) {
        String types = matches.stream().map(Vertex::type).distinct().collect(Collectors.joining(" and "));
        return new Fault(
                        "an ambiguous end",
                        ": " + describe(lookup) + " matches " + matches.size() + " vertices of type " + types + ", "
                                + consequence)
                .rejection();
    }

    static Fault missing(End end) {
        String types =
                switch (end) {
                    case End.Known known -> known.vertex().type();
                    case End.Lookup lookup -> String.join(" or ", lookup.types());
                };
        return new Fault("an end of type " + types + " that is not stored", ": " + describe(end));
    }

    private static String describe(End end) {
        Fields values =
                switch (end) {
                    case End.Known known -> known.vertex().properties();
                    case End.Lookup lookup -> lookup.values();
                };
        List<String> parts = new ArrayList<>();
        values.forEach((name, value) -> parts.add(name + " " + Names.quoted(Values.text(value))));
        return parts.isEmpty() && end instanceof End.Known known
                ? "_key " + Names.quoted(known.vertex().key())
                : String.join(", ", parts);
    }
}
