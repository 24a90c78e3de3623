package io.nifigraflo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Loads each mapping case on the real engine, and compares the export with the case's graph. */
class MappingCasesIT {
    @TempDir
    Path scratch;

    @TestFactory
    List<DynamicTest> eachCaseGivesItsGraph() throws IOException {
        try (Stream<Path> cases = Files.list(Cli.shared("cases"))) {
            return cases.filter(Files::isDirectory)
                    .sorted()
                    .map(folder -> dynamicTest(folder.getFileName().toString(), () -> check(folder)))
                    .toList();
        }
    }

    private void check(Path folder) throws IOException {
        Path work = scratch.resolve(folder.getFileName());
        Path graph = work.resolve("graph");
        List<Object> load = new ArrayList<>(
                List.of("load", folder.resolve("manifest.yaml"), "--to", graph, "--rejects", work.resolve("rejects")));
        for (String input : Files.readAllLines(folder.resolve("inputs.txt"))) {
            load.add(input.replace("=", "=" + folder + "/"));
        }
        Cli.Result loaded = Cli.run(load.toArray());
        assertThat(loaded.status()).as(loaded.err()).isIn(0, 3);

        JsonNode expected =
                new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
        Set<String> generated = new HashSet<>();
        for (Map.Entry<String, JsonNode> type : expected.get("vertices").properties()) {
            if (type.getValue().path(0).path("id").asText().startsWith("_:")) {
                generated.add(type.getKey());
            }
        }
        assertThat(elements(Cli.run("export", graph).expect(0).json(), generated))
                .as(folder.getFileName().toString())
                .containsExactlyInAnyOrderElementsOf(elements(expected, generated));
    }

    /** A vertex with a generated id goes by its other properties. */
    private static List<Object> elements(JsonNode graph, Set<String> generated) {
        List<Object> elements = new ArrayList<>();
        Map<JsonNode, JsonNode> byGeneratedId = new HashMap<>();
        for (Map.Entry<String, JsonNode> type : graph.get("vertices").properties()) {
            for (JsonNode vertex : type.getValue()) {
                ObjectNode shown = vertex.deepCopy();
                if (generated.contains(type.getKey())) {
                    byGeneratedId.put(shown.remove("id"), shown);
                }
                elements.add(List.of(type.getKey(), shown));
            }
        }
        for (JsonNode edge : graph.get("edges")) {
            ObjectNode shown = edge.deepCopy();
            for (String end : List.of("source_id", "target_id")) {
                shown.set(end, byGeneratedId.getOrDefault(edge.get(end).path("id"), edge.get(end)));
            }
            elements.add(shown);
        }
        return elements;
    }
}
