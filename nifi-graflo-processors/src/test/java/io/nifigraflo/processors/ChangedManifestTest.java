package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Attributes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A changed manifest is taken up at once, unless it would double what is stored. */
class ChangedManifestTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: shop}
              graph:
                vertex_config:
                  vertices:
                    - {name: buyer, identity: [id]}
                    - {name: product, identity: [sku]}
                    - {name: remark, blank: true, properties: [text]}
                    - {name: address, hash_identity_properties: [street]}
                    - {name: unused, identity: [code]}
                edge_config:
                  edges:
                    - {source: buyer, target: product, relation: bought, properties: [day]}
            ingestion_model:
              resources:
                - name: rows
                  pipeline:
                    - {vertex: buyer, from: {id: buyer}}
                    - {vertex: product}
                    - {vertex: remark}
                    - {vertex: address}
                    - edge: {source: buyer, target: product, relation_field: verb}
            """;
    private static final String ROWS =
            "buyer,sku,verb,day,price,text,street\nb1,007,bought,Monday,7,fine,Mill Lane\nb1,007,likes,,,,\n";

    private static List<MockFlowFile> mapped(String manifest) {
        return Stage.edges(manifest).feed("rows.csv", ROWS).run().graphRecords();
    }

    /** One service for all loads, since an embedded graph has one writer at a time. */
    private static Stage load(Stage put, String manifest) {
        return put.set("Manifest", manifest).feed(mapped(manifest)).run();
    }

    private static String changed(String from, String to) {
        assertThat(MANIFEST).contains(from);
        return MANIFEST.replace(from, to);
    }

    private static List<String> graphAfter(Database.Kind kind, Consumer<Stage> change) {
        try (Database database = kind.create()) {
            change.accept(load(database.put(MANIFEST), MANIFEST).withoutFaults());
            return database.graph();
        }
    }

    @Test
    void oneThatWouldKeyStoredElementsAnewIsRefusedBeforeAnyWrite() {
        List<String> graph = graphAfter(Database.Kind.STAND_IN, put -> {
            load(put, changed("identity: [sku]", "identity: [sku, price]"));

            assertThat(put.out("success")).isEmpty();
            assertThat(put.out("failure").getFirst().getAttribute(Attributes.REASON))
                    .contains("identity: [sku]");
            assertThat(put.verify()).anyMatch(step -> step.startsWith("FAILED"));
        });

        assertThat(graph).isEqualTo(graphAfter(Database.Kind.STAND_IN, put -> {}));
    }

    @ParameterizedTest
    @EnumSource
    void theLineThatTheRefusalGivesKeepsTheKeys(Database.Kind kind) {
        List<String> graph = graphAfter(kind, put -> {
            assertThat(load(put, changed("properties: [day]", "properties: [day, price]"))
                            .out("success"))
                    .isEmpty();
            load(put, changed("properties: [day]", "properties: [day, price], identities: [[source, target, day]]"))
                    .withoutFaults();
        });

        assertThat(graph)
                .filteredOn(line -> line.contains("-bought->"))
                .containsExactly("buyer/b1 -bought-> product/007 {'day':'Monday','price':'7'}");
    }

    @Test
    void newKeysThatWereAllowedCountFromThenOn() {
        String manifest = changed("properties: [day]", "properties: [day, price]");

        List<String> graph = graphAfter(Database.Kind.EMBEDDED, put -> {
            load(put.set("Allow New Keys", "true"), manifest).withoutFaults();
            load(put.set("Allow New Keys", "false"), manifest).withoutFaults();
            assertThat(load(put, MANIFEST).out("success")).isEmpty();
        });

        assertThat(graph).filteredOn(line -> line.contains("-bought->")).hasSize(2);
    }

    @Test
    void recordsThatWereKeyedUnderAnotherManifestFail() {
        List<String> graph = graphAfter(Database.Kind.STAND_IN, put -> {
            put.feed(mapped(changed("properties: [day]", "properties: [day, price]")))
                    .run();

            assertThat(put.reason("failure")).contains("send the source again");
        });

        assertThat(graph).filteredOn(line -> line.contains("-bought->")).hasSize(1);
    }

    @Test
    void aChangedFileIsTakenUpAndABrokenOneHoldsTheData(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("manifest.yaml"), Fleet.MANIFEST);
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage route = Stage.vertices(file.toString())
                    .feed("objects.csv", "type,id\nperson,1")
                    .run();
            Stage put = database.put(file.toString()).feed(route.graphRecords()).run();

            Files.writeString(
                    file,
                    Fleet.MANIFEST.replace("- {name: note,", "- {name: boat, identity: [id]}\n        - {name: note,"));
            put.feed(route.feed("objects.csv", "type,id\nboat,2").run().graphRecords())
                    .run()
                    .withoutFaults();

            Files.writeString(file, "schema: [");
            route.feed("objects.csv", "type,id\nboat,3");
            put.feedRecords("{'_type':'boat','id':'4'}");
            for (Stage stage : List.of(route, put)) {
                // Past the mock's validation, which a running processor is spared.

                stage.runner()
                        .getProcessor()
                        .onTrigger(
                                stage.runner().getProcessContext(),
                                stage.runner().getProcessSessionFactory());
                assertThat(stage.queued()).isOne();
                assertThat(stage.bulletins())
                        .singleElement()
                        .asString()
                        .contains("has changed", "stay in their queue", "line 1");
            }

            assertThat(database.graph()).containsExactly("boat {'id':'2'}", "person {'id':'1'}");
        }
    }
}
