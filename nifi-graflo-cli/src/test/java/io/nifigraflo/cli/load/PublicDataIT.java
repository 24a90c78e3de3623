package io.nifigraflo.cli.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import io.nifigraflo.testkit.ArangoStandIn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Published data sets give their publishers' counts: in either order of files, twice, and in both stores. */
@Tag("slow")
class PublicDataIT {
    @TempDir
    private Path folder;

    @Test
    void hetionet() {
        Path data = Cli.shared("data/hetionet");

        JsonNode totals = loadEveryWay("hetionet", data.resolve("nodes.tsv"), data.resolve("edges.sif"));

        assertThat(totals.get("vertices")).hasToString("""
                {"Anatomy":402,"Biological Process":11381,"Cellular Component":1391,"Disease":137,"Gene":20945,\
                "Molecular Function":2884,"Pathway":1822,"Pharmacologic Class":345,"Symptom":438}""");
        assertThat(totals.get("edges")).hasToString("""
                {"DdG":5000,"DlA":3602,"DpS":3357,"DrD":543,"DuG":5000,\
                "GpBP":5000,"GpCC":5000,"GpMF":5000,"GpPW":5000}""");
    }

    @Test
    void hetionetFinishesThoughAnswersAreLostAndItemsConflict() {
        Path manifest = Cli.ROOT.resolve("examples/hetionet/manifest.yaml");
        Path data = Cli.shared("data/hetionet");
        try (ArangoStandIn standIn = ArangoStandIn.start()) {
            standIn.loseAnswers(0.05);
            standIn.conflictOn(0.3);

            Cli.runOnEngine(
                            "load",
                            manifest,
                            data.resolve("nodes.tsv"),
                            data.resolve("edges.sif"),
                            "--to",
                            standIn.url() + "/db")
                    .expect(0);

            assertThat(standIn.snapshot("db").values().stream()
                            .mapToInt(Map::size)
                            .sum())
                    .isEqualTo(39_745 + 37_502);
        }
    }

    @Test
    void airRoutes() {
        Path data = Cli.shared("data/air-routes");

        JsonNode totals = loadEveryWay(
                "air-routes", data.resolve("air-routes-latest-nodes.csv"), data.resolve("air-routes-latest-edges.csv"));

        assertThat(totals).hasToString("""
                {"vertices":{"airport":3504,"continent":7,"country":237,"version":1},\
                "edges":{"contains":7008,"route":50637}}""");
        assertThat(ask("MATCH ()-[r:route]->() RETURN avg(r.dist) AS x").asDouble())
                .isCloseTo(1212.918, within(0.0005));
        assertThat(ask("MATCH (c:country {desc: 'Namibia'}) RETURN c.code AS x").asText())
                .isEqualTo("NA");
        assertThat(ask("MATCH (a:airport {code: 'ATL'}) RETURN a.lat AS x").asDouble())
                .isEqualTo(33.6366996765137);
    }

    @Test
    void chinook() {
        Cli.shared("data/chinook");

        Cli.runOnEngine("load", Cli.exampleManifest("chinook"), "--to", folder.resolve("graph"), "--rejects", folder)
                .expect(0);

        JsonNode graph =
                Cli.runOnEngine("export", folder.resolve("graph")).expect(0).json();
        assertThat(graph.get("vertices").valueStream().mapToInt(JsonNode::size).sum())
                .isEqualTo(6892);
        assertThat(graph.get("edges")).hasSize(24_529);
        assertThat(ask("MATCH (g:genre {genre_id: '1'}) RETURN g.name AS x").asText())
                .isEqualTo("Rock");
        assertThat(ask("MATCH (:track {track_id: '1'})-[:encoded_as]->(m) RETURN m.name AS x")
                        .asText())
                .isEqualTo("MPEG audio file");
        assertThat(ask("MATCH (:employee {last_name: 'Edwards'})-[:reports_to]->(m) RETURN m.last_name AS x")
                        .asText())
                .isEqualTo("Adams");
        assertThat(ask("MATCH (i:invoice {invoice_id: '2'}) RETURN i.billing_postal_code AS x")
                        .asText())
                .isEqualTo("0171");
        assertThat(ask("MATCH (l:invoice_line) RETURN sum(l.unit_price * l.quantity) AS x")
                        .asDouble())
                .isCloseTo(2328.60, within(0.005));
    }

    private JsonNode ask(String cypher) {
        return Cli.runOnEngine("query", folder.resolve("graph"), cypher, "--json")
                .expect(0)
                .json()
                .findValue("x");
    }

    /** Returns the totals, once every way of loading has given the same graph. */
    private JsonNode loadEveryWay(String example, Path nodes, Path edges) {
        JsonNode totals = load(example, folder.resolve("graph"), nodes, edges).get("graph");
        Cli.Result export = Cli.runOnEngine("export", folder.resolve("graph")).expect(0);
        for (int time = 1; time <= 2; time++) {
            load(example, folder.resolve("edges-first"), edges, nodes);
            assertThat(Cli.runOnEngine("export", folder.resolve("edges-first"))
                            .json()
                            .equals(export.json()))
                    .as("the same graph with the edges first, at load %d", time)
                    .isTrue();
        }
        try (ArangoStandIn standIn = ArangoStandIn.start()) {
            load(example, standIn.url() + "/db", edges, nodes);
            assertThat(elementsOf(standIn.snapshot("db")).equals(elementsOf(export.json())))
                    .as("the same graph in the stand-in")
                    .isTrue();
        }
        return totals;
    }

    private JsonNode load(String example, Object target, Path first, Path second) {
        Path manifest = Cli.exampleManifest(example);
        return Cli.runOnEngine("load", manifest, first, second, "--to", target, "--rejects", folder, "--json")
                .expect(0)
                .json();
    }

    /** A sorted line for each vertex and edge. Collections are named as the types, without spaces. */
    private static List<String> elementsOf(JsonNode export) {
        List<String> lines = new ArrayList<>();
        export.get("vertices")
                .forEachEntry((type, vertices) ->
                        vertices.forEach(vertex -> lines.add(type.replace(" ", "") + properties(vertex))));
        for (JsonNode edge : export.get("edges")) {
            lines.add(edge.get("source").asText().replace(" ", "")
                    + edge.at("/source_id/id")
                    + edge.get("relation")
                    + edge.get("target").asText().replace(" ", "")
                    + edge.at("/target_id/id")
                    + properties(edge.get("properties")));
        }
        return lines.stream().sorted().toList();
    }

    private static List<String> elementsOf(Map<String, Map<String, JsonNode>> collections) {
        List<String> lines = new ArrayList<>();
        List<JsonNode> edges = new ArrayList<>();
        Map<String, String> ends = new HashMap<>();
        collections.forEach((collection, documents) -> documents.forEach((key, document) -> {
            if (document.has("_from")) {
                edges.add(document);
            } else {
                ends.put(collection + "/" + key, collection + document.get("id"));
                lines.add(collection + properties(document));
            }
        }));
        for (JsonNode edge : edges) {
            lines.add(ends.get(edge.get("_from").asText())
                    + edge.get("relation")
                    + ends.get(edge.get("_to").asText())
                    + properties(edge));
        }
        return lines.stream().sorted().toList();
    }

    private static String properties(JsonNode element) {
        Map<String, Object> sorted = new TreeMap<>();
        element.forEachEntry((name, value) -> sorted.put(name, value.isNumber() ? value.asDouble() : value));
        sorted.keySet().removeAll(List.of("_key", "_from", "_to", "relation"));
        return sorted.toString();
    }
}
