package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;

/** The examples in the processors' documentation are what they really do. */
class AdditionalDetailsTest {
    @Test
    void routeVertexByType() throws IOException {
        String page = page(RouteVertexByType.class);
        Stage route = Stage.vertices(blocks(page, "yaml"))
                .feed("objects.csv", blocks(page, "csv"))
                .run();

        assertThat(content(route.out("entity", "unmatched"))).isEqualTo(blocks(page, "json"));
    }

    @Test
    void buildDynamicEdge() throws IOException {
        String page = page(BuildDynamicEdge.class);
        Stage build = Stage.edges(blocks(page, "yaml"))
                .feed("relations.csv", blocks(page, "csv"))
                .run();

        assertThat(content(build.graphRecords()).replaceAll("[0-9a-f]{32}", "…"))
                .isEqualTo(blocks(page, "json"));
    }

    @Test
    void putGraph() throws IOException {
        try (Database database = new StandInDatabase()) {
            database.put(Fleet.MANIFEST)
                    .feedRecords(blocks(page(PutGraph.class), "json"))
                    .run();

            assertThat(database.graph())
                    .containsExactly(
                            "person {'id':'007','name':'Ada'}",
                            "person/007 -owns-> vehicle/5 {'since':2021}",
                            "vehicle {'id':'5'}");
        }
    }

    private static String page(Class<?> processor) throws IOException {
        try (InputStream in = processor.getResourceAsStream("/docs/" + processor.getName() + "/additionalDetails.md")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private static String content(List<MockFlowFile> flowFiles) {
        return flowFiles.stream().map(Stage::text).collect(Collectors.joining());
    }
}
