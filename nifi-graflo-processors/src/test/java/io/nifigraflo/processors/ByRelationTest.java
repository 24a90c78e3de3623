package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Attributes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ArangoDB with one edge collection for each relation. */
class ByRelationTest {
    private static final String ROWS = Fleet.RELATIONS + "person,7,owns,building,9,\nperson,7,likes,vehicle,5,\n";

    @AutoClose
    private final StandInDatabase database = new StandInDatabase();

    private static String manifest(String more) {
        return Fleet.MANIFEST.replace(
                "ingestion_model:", "  db_profile: {edge_collections: by_relation" + more + "}\ningestion_model:");
    }

    private static String named(String name) {
        return manifest(
                ", edge_specs: [{source: person, target: building, relation: visits, relation_name: " + name + "}]");
    }

    private Stage load(String manifest) {
        return database.put(manifest)
                .feed(Stage.edges(manifest).feed("relations.csv", ROWS).run().graphRecords())
                .run();
    }

    private Map<String, Integer> edgesByCollection() {
        Map<String, Integer> counts = new TreeMap<>();
        database.server
                .snapshot(StandInDatabase.NAME)
                .forEach((collection, documents) -> documents.values().stream()
                        .filter(document -> document.has("_from"))
                        .forEach(edge -> counts.merge(collection, 1, Integer::sum)));
        return counts;
    }

    @Test
    void declaredRelationsHaveTheirOwnAndTheNamedGraphCoversAll() {
        load(named("trips")).withoutFaults();
        load(named("trips")).withoutFaults();

        assertThat(edgesByCollection()).isEqualTo(Map.of("owns", 2, "trips", 1, "person_vehicle_edges", 1));
        assertThat(database.server.graphs(StandInDatabase.NAME).toString())
                .contains("\"collection\":\"owns\",\"from\":[\"person\"],\"to\":[\"building\",\"vehicle\"]");
        assertThat(database.edges())
                .contains("person/007 -owns-> vehicle/5 {'since':2021}", "person/7 -visits-> building/9 {}");
    }

    static List<Arguments> moves() {
        String withLikes = manifest("")
                .replace(
                        "      edges:\n",
                        "      edges:\n        - {source: person, target: vehicle, relation: likes}\n");
        return List.of(
                Arguments.of(Fleet.MANIFEST, manifest(""), "Take edge_collections: by_relation out"),
                Arguments.of(manifest(""), Fleet.MANIFEST, "Write edge_collections: by_relation"),
                Arguments.of(manifest(""), named("trips"), "relation_name: visits"),
                Arguments.of(manifest(""), withLikes, "Leave that relation undeclared"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("moves")
    void aManifestThatWouldStoreEdgesElsewhereIsRefusedBeforeAnyWrite(String first, String second, String remedy) {
        load(first).withoutFaults();
        Set<String> collections = database.server.collections(StandInDatabase.NAME);
        Map<String, Integer> edges = edgesByCollection();

        Stage put = load(second);

        assertThat(put.out("success")).isEmpty();
        assertThat(put.out("failure").getFirst().getAttribute(Attributes.REASON))
                .contains(remedy);
        assertThat(put.verify()).anyMatch(step -> step.startsWith("FAILED") && step.contains(remedy));
        assertThat(database.server.collections(StandInDatabase.NAME)).isEqualTo(collections);
        assertThat(edgesByCollection()).isEqualTo(edges);
    }

    @ParameterizedTest
    @ValueSource(strings = {"person", "day trips", "person_vehicle_edges"})
    void aNameThatArangoCannotGiveTheCollectionIsInvalid(String name) {
        assertThat(database.put(named(name)).validationErrors())
                .singleElement()
                .asString()
                .contains(name, "relation_name");
    }

    @Test
    void aMirrorRemovesFromThem() {
        String manifest = manifest("")
                .replace("- name: owners\n", "- name: owners\n      mirror: {feed: snapshots, owns: [person]}\n");
        Stage put = database.put(manifest);

        for (String rows : List.of("id,plate,since\n1,5,2020\n2,5,\n3,5,", "id,plate,since\n1,5,\n2,6,")) {
            put.feed(Stage.edges(manifest).feed("owners.csv", rows).run().graphRecords())
                    .run()
                    .withoutFaults();
        }

        assertThat(database.edges()).containsExactly("person/1 -owns-> vehicle/5 {}", "person/2 -owns-> vehicle/6 {}");
        assertThat(edgesByCollection()).isEqualTo(Map.of("owns", 2));
    }
}
