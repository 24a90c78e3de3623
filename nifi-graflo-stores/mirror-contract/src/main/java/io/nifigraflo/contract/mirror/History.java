package io.nifigraflo.contract.mirror;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Random changes to three tables. Foreign keys move and dangle, several rows give one edge or district and disagree on
 * it for a while, nested lists grow and shrink, and rows are deleted and inserted again.
 */
final class History {
    private static final List<String> TABLES = List.of("cities", "people", "links");
    private static final int IDS = 6;
    private static final String MANIFEST = """
            schema:
              metadata: {name: history}
              graph:
                vertex_config:
                  vertices:
                    - {name: person, identity: [id], properties: [name, phone]}
                    - {name: city, identity: [id], properties: [name]}
                edge_config:
                  edges:
                    - {source: person, target: city, relation: lives_in, properties: [share]}
                    - {source: person, target: person, relation: knows, properties: [since], identities: [[source, target]]}
                    - {source: city, target: city, relation: has}
              db_profile: {vertex_storage_names: {person: %s, city: %s}}
            ingestion_model:
              resources:
                - name: cities
                  mirror: {FEED, owns: [city]}
                  pipeline: [{vertex: city}, {key: districts, pipeline: [{vertex: city}]}]
                - name: people
                  mirror: {FEED, owns: [self]}
                  infer_edges: false
                  pipeline:
                    - {vertex: person, role: self}
                    - {vertex: city, from: {id: city}, extraction_scope: mapped_only}
                    - {vertex: person, role: friend, from: {id: friend}, extraction_scope: mapped_only}
                    - edge: {source_role: self, target_role: friend, relation: knows}
                    - edge: {source_role: self, target: city, relation: lives_in}
                - name: links
                  mirror: {FEED, key: [id]}
                  pipeline:
                    - {vertex: person, role: a, from: {id: a}}
                    - {vertex: person, role: b, from: {id: b}}
                    - edge: {source_role: a, target_role: b, relation: knows}
            """.formatted(storageName("person"), storageName("city"));

    private final Random random;
    private final Map<String, SortedMap<Integer, Fields>> tables = new HashMap<>();
    private final List<File> changes = new ArrayList<>();
    private final List<File> snapshots = new ArrayList<>();

    /** JSON Lines for one resource. */
    record File(String resource, String content) {}

    History(long seed, int steps) {
        random = new Random(seed);
        TABLES.forEach(table -> tables.put(table, new TreeMap<>()));
        TABLES.forEach(table -> change(table, 0, row(table, 0)));
        for (int step = 0; step < steps; step++) {
            String table = TABLES.get(random.nextInt(TABLES.size()));
            int id = 1 + random.nextInt(IDS - 1);
            change(table, id, random.nextInt(4) == 0 ? null : row(table, id));
            if (random.nextInt(5) == 0) {
                snapshots.add(whole(table));
            }
        }
        // Where present rows disagree, the later write stands. So in the end they all agree.
        TABLES.forEach(table -> List.copyOf(rows(table).keySet()).forEach(id -> {
            Fields row = Objects.requireNonNull(rows(table).get(id));
            if (!agreeing(row).equals(row)) {
                change(table, id, agreeing(row));
            }
        }));
        snapshots.addAll(finalTables());
    }

    private static String storageName(String type) {
        return SampleGraph.SCHEMA.vertexTypes().stream()
                .filter(declared -> declared.name().equals(type))
                .findFirst()
                .orElseThrow()
                .storageName();
    }

    static String manifest(boolean ofSnapshots) {
        return MANIFEST.replace(
                "FEED",
                ofSnapshots
                        ? "feed: snapshots, max_removed: 1, dropped_columns: [name, phone, city, share, friend, since, districts]"
                        : "feed: changes, version: seq, deleted_when: ['==', D, op]");
    }

    static String manifestWithoutMirrors() {
        return MANIFEST.replaceAll(" *mirror:.*\n", "");
    }

    private Fields row(String table, int id) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        switch (table) {
            case "cities" -> {
                row.put("id", "c" + id);
                row.put("name", maybe("name"));
                row.put(
                        "districts",
                        random.ints(random.nextInt(4), 0, IDS)
                                .distinct()
                                .mapToObj(district -> district("d" + district, maybe("name")))
                                .toList());
            }
            case "people" -> {
                row.put("id", "p" + id);
                row.put("name", maybe("name"));
                row.put("phone", maybe("phone"));
                row.put("city", random.nextInt(4) == 0 ? null : "c" + random.nextInt(IDS + 1));
                row.put("share", row.get("city") == null ? null : maybe("share"));
                row.put("friend", random.nextBoolean() ? null : "p" + (id + 1 + random.nextInt(2)));
            }
            default -> {
                int from = random.nextInt(3);
                row.putAll(Map.of("id", "l" + id, "a", "p" + from, "b", "p" + (from + 1 + random.nextInt(2))));
                row.put("since", maybe("since"));
            }
        }
        return Fields.of(new TreeMap<>(row));
    }

    private static Fields district(String id, @Nullable String name) {
        return new Fields(FieldNames.of("id", "name"), new @Nullable Object[] {id, name});
    }

    private @Nullable String maybe(String value) {
        return random.nextInt(3) == 0 ? null : value + " that is long enough to be digested " + random.nextInt(3);
    }

    private static Fields agreeing(Fields row) {
        Map<String, Object> agreed = row.toMap();
        agreed.computeIfPresent("since", (name, since) -> "since " + row.get("a"));
        agreed.computeIfPresent(
                "districts",
                (name, districts) -> ((List<?>) districts)
                        .stream()
                                .map(Fields.class::cast)
                                .map(district -> district(
                                        String.valueOf(district.get("id")),
                                        district.get("name") == null ? null : "agreed"))
                                .toList());
        return Fields.of(agreed);
    }

    private SortedMap<Integer, Fields> rows(String table) {
        return Objects.requireNonNull(tables.get(table));
    }

    private void change(String table, int id, @Nullable Fields row) {
        rows(table).compute(id, (key, old) -> row);
        Fields record = row != null ? row : Fields.of(Map.of("id", table.charAt(0) + Integer.toString(id), "op", "D"));
        changes.add(new File(table, JsonLines.text(record.updatedWith(Fields.of(Map.of("seq", (long)
                changes.size()))))));
    }

    private File whole(String table) {
        return new File(
                table, rows(table).values().stream().map(JsonLines::text).collect(Collectors.joining("\n")));
    }

    List<File> finalTables() {
        return TABLES.stream().map(this::whole).toList();
    }

    /** In their order of arrival. */
    List<File> snapshots() {
        return snapshots;
    }

    /** All changes, a third of them twice, in a random order and in files of random lengths. */
    List<File> changesInDisorder() {
        List<File> all = new ArrayList<>(changes);
        changes.stream().filter(change -> random.nextInt(3) == 0).forEach(all::add);
        Collections.shuffle(all, random);
        List<File> files = new ArrayList<>();
        for (File change : all) {
            int last = files.stream().map(File::resource).toList().lastIndexOf(change.resource());
            if (last < 0 || random.nextInt(5) == 0) {
                files.add(change);
            } else {
                files.set(last, new File(change.resource(), files.get(last).content() + "\n" + change.content()));
            }
        }
        return files;
    }
}
