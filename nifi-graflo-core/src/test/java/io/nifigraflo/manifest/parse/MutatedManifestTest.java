package io.nifigraflo.manifest.parse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.parse.language.Shape;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** However a valid manifest is damaged, it is refused with problems or it compiles. */
class MutatedManifestTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CHARACTERS = " \n\t:,-[]{}&*!|>'\"#%@\\?<x0\u0000\ud83d\u2028";
    private static final List<String> ODD_VALUES =
            List.of("null", "\"\"", "[]", "{}", "[[]]", "[null]", "[{}]", "true", "-1", "\"_key\"", "[\"_key\"]");
    private static final List<String> KEYS = Arrays.stream(Shape.values())
            .flatMap(shape -> shape.spellings().keySet().stream())
            .toList();
    private static final List<String> USERS_MAPS = List.of(
            "from",
            "rename",
            "params",
            "types",
            "type_map",
            "vertex_from_map",
            "relation_map",
            "properties_from",
            "map",
            "filter",
            "vertex_storage_names",
            "vertex_indexes");
    private static final List<String> VALID = valid();

    @Property(tries = 1500, seed = "1")
    void damagedText(@ForAll Random random) {
        StringBuilder text = new StringBuilder(pick(VALID, random));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            String inserted = random.nextBoolean() ? "" : "" + CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
            text.replace(at, at + random.nextInt(4), inserted);
        }
        assertRefusedOrCompiled(text.toString());
    }

    @Property(tries = 3000, seed = "2")
    void damagedStructure(@ForAll Random random) throws IOException {
        JsonNode manifest = JSON.valueToTree(Samples.tree(pick(VALID, random)));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            List<JsonNode> nodes = descendants(manifest).toList();
            JsonNode value =
                    random.nextBoolean() ? pick(nodes, random).deepCopy() : JSON.readTree(pick(ODD_VALUES, random));
            JsonNode parent =
                    pick(nodes.stream().filter(JsonNode::isContainerNode).toList(), random);
            if (parent instanceof ArrayNode list) {
                list.remove(random.nextInt(list.size() + 1));
                list.add(value);
            } else {
                ObjectNode map = (ObjectNode) parent;
                map.set(pick(map.isEmpty() || random.nextInt(3) == 0 ? KEYS : keys(map), random), value);
            }
        }
        assertRefusedOrCompiled(manifest.toPrettyString());
    }

    @Property(tries = 1000, seed = "3")
    void aMistypedKeyGivesOneMessage(@ForAll Random random) {
        JsonNode manifest = JSON.valueToTree(Samples.tree(pick(VALID, random)));
        ObjectNode map = (ObjectNode) pick(sections(manifest).toList(), random);
        String key = pick(keys(map), random);
        map.set(key + "x", map.remove(key));
        assertThat(Samples.onlyProblem(manifest.toPrettyString()).message()).contains("did you mean \"" + key + "\"?");
    }

    /** The maps whose keys are the language's, not the user's own. */
    private static Stream<JsonNode> sections(JsonNode node) {
        Stream<JsonNode> children = node.isArray()
                ? node.valueStream()
                : keys(node).stream().filter(key -> !USERS_MAPS.contains(key)).map(node::get);
        Stream<JsonNode> below = children.flatMap(MutatedManifestTest::sections);
        return keys(node).isEmpty() ? below : Stream.concat(Stream.of(node), below);
    }

    private static void assertRefusedOrCompiled(String text) {
        try {
            Mapping.compile(Manifests.parse(text));
        } catch (ManifestException e) {
            assertThat(e.problems()).isNotEmpty().allSatisfy(problem -> {
                assertThat(problem.line()).isPositive();
                assertThat(problem.toString()).hasLineCount(1).doesNotContain("Exception");
            });
        }
    }

    private static Stream<JsonNode> descendants(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(MutatedManifestTest::descendants));
    }

    private static List<String> keys(JsonNode node) {
        return node.propertyStream().map(Map.Entry::getKey).toList();
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> valid() {
        try {
            List<String> texts = new ArrayList<>();
            texts.add(Files.readString(
                    Samples.ROOT.resolve("nifi-graflo-core/src/test/resources/manifest/rare-keys.yaml")));
            for (Path file : Samples.files()) {
                texts.add(Files.readString(file));
            }
            texts.forEach(Samples::parse);
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
