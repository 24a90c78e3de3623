package io.nifigraflo.cli.cases;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A graph in the JSON that {@code export} prints. */
record CaseGraph(JsonNode json) {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    static CaseGraph parse(String text) throws JsonProcessingException {
        return new CaseGraph(JSON.readTree(text));
    }

    static CaseGraph empty() {
        return new CaseGraph(JSON.createObjectNode());
    }

    /** The types whose ids an expected graph writes as {@code _:type:n}. */
    Set<String> typesWithGeneratedIds() {
        return json.path("vertices")
                .propertyStream()
                .filter(type -> type.getValue()
                        .valueStream()
                        .anyMatch(vertex -> vertex.path("id").asText().startsWith("_:")))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** A line for each vertex and edge. A vertex with a generated id goes by its other properties. */
    List<String> lines(Set<String> typesWithGeneratedIds) {
        List<String> lines = new ArrayList<>();
        Map<List<JsonNode>, JsonNode> byGeneratedId = new HashMap<>();
        for (Map.Entry<String, JsonNode> type : json.path("vertices").properties()) {
            for (JsonNode vertex : type.getValue()) {
                ObjectNode shown = vertex.deepCopy();
                if (typesWithGeneratedIds.contains(type.getKey())) {
                    byGeneratedId.put(List.of(shown.textNode(type.getKey()), shown.remove("id")), shown);
                }
                lines.add(type.getKey() + " " + canonical(shown));
            }
        }
        for (JsonNode edge : json.path("edges")) {
            ObjectNode shown = edge.deepCopy();
            for (String end : List.of("source", "target")) {
                JsonNode identity = edge.get(end + "_id");
                shown.set(
                        end + "_id", byGeneratedId.getOrDefault(List.of(edge.get(end), identity.path("id")), identity));
            }
            lines.add(canonical(shown));
        }
        return lines;
    }

    /** Whether the other graph has all that this one has. A vertex here may lack some of its properties. */
    boolean isWithin(CaseGraph whole) {
        for (Map.Entry<String, JsonNode> type : json.path("vertices").properties()) {
            JsonNode candidates = whole.json.path("vertices").path(type.getKey());
            for (JsonNode vertex : type.getValue()) {
                if (candidates
                        .valueStream()
                        .noneMatch(other -> fields(other)
                                .entrySet()
                                .containsAll(fields(vertex).entrySet()))) {
                    return false;
                }
            }
        }
        return whole.edges().containsAll(edges());
    }

    private List<String> edges() {
        return json.path("edges").valueStream().map(CaseGraph::canonical).toList();
    }

    /** The same text whatever the order of the fields, and for 1 as for 1.0. */
    private static String canonical(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> fields(value).toString();
            case ARRAY -> value.valueStream().map(CaseGraph::canonical).toList().toString();
            case NUMBER -> value.decimalValue().stripTrailingZeros().toPlainString();
            default -> value.toString();
        };
    }

    private static Map<String, String> fields(JsonNode object) {
        Map<String, String> fields = new TreeMap<>();
        object.forEachEntry((name, value) -> fields.put(name, canonical(value)));
        return fields;
    }
}
