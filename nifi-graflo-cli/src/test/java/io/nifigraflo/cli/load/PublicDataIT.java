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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Published data sets give their publishers' counts: in either order of files, twice, and in both stores. */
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

    private JsonNode ask(String cypher) {
        return Cli.run("query", folder.resolve("graph"), cypher, "--json")
                .expect(0)
                .json()
                .findValue("x");
    }

    /** Returns the totals, once every way of loading has given the same graph. */
    private JsonNode loadEveryWay(String example, Path nodes, Path edges) {
        JsonNode totals = load(example, folder.resolve("graph"), nodes, edges).get("graph");
        Cli.Result export = Cli.run("export", folder.resolve("graph")).expect(0);
        for (int time = 1; time <= 2; time++) {
            load(example, folder.resolve("edges-first"), edges, nodes);
            assertThat(Cli.run("export", folder.resolve("edges-first")).json().equals(export.json()))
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
        return Cli.run("load", manifest, first, second, "--to", target, "--rejects", folder, "--json")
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
