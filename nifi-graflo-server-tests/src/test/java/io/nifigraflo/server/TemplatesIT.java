package io.nifigraflo.server;

import static io.nifigraflo.server.Distribution.example;
import static io.nifigraflo.server.Distribution.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped templates on a real NiFi server, writing to the stand-in for ArangoDB. */
class TemplatesIT extends OnNifi {
    @ParameterizedTest
    @CsvSource({
        "objects-and-relations, 9, 11",
        "flat-row-dynamic-edge, 7, 7",
        "entities-and-relationships, 6, 6",
        "nested-json, 11, 11",
        "films, 10, 13",
        "table-snapshots, 6, 4"
    })
    void aTemplateLoadsItsExampleAsTheCommandDoes(String template, int vertices, int edges) throws Exception {
        Group group = fromFolder(template).enable().start();
        feed(template);

        awaitGraphOf(template);

        assertThat(documents()).filteredOn(document -> !document.has("_from")).hasSize(vertices);
        assertThat(documents()).filteredOn(document -> document.has("_from")).hasSize(edges);
        Await.until(() -> assertThat(group.queued()).isZero());
        group.shutDown();
        assertThat(input.toFile().list())
                .containsExactlyInAnyOrder(
                        example(template).resolve("data").toFile().list());
        assertThat(rejects).doesNotExist();
        // Whether the edges of films must wait depends on which files PutGraph takes together.
        assertThat(ourWarnings(loggedBefore))
                .allMatch(line -> template.equals("films") && line.contains("edges wait on retry"));
    }

    @Test
    void anExampleTakesAFileWhateverTheCaseOfItsName() throws IOException {
        fromFolder("objects-and-relations").enable().start();

        drop("OBJECTS.CSV", "type,id\nPerson,p1\n");

        Await.until(() -> assertThat(values("id")).containsExactly("p1"));
    }

    @Test
    void theCommandsTemplateIsValidOnTheCanvas() throws IOException {
        add(Group.upload(nifi.api(), "load", Distribution.template("load")))
                .set(Map.of("Manifest", manifest("films"), "ArangoDB Hosts", standIn.url()))
                .enable()
                .shutDown();

        assertThat(ourWarnings(loggedBefore)).isEmpty();
    }

    @Test
    void sqlToGraphLoadsAJoinAndThenOnlyWhatChanged() throws Exception {
        try (Shop shop = new Shop()) {
            // NiFi would take the end of this query for Expression Language, had the command not escaped it.
            String query = """
                    SELECT o.change_no, o.quantity, o.id AS order_id, c.id AS customer_id,
                           c.name || ' ${x} #{Manifest}' AS customer_name, p.code AS product_code, p.name AS product_name
                    FROM orders o JOIN customers c ON c.id = o.customer_id JOIN products p ON p.code = o.product_code""";
            Group group = upload("sql-to-graph", Map.of("SQL Query", query))
                    .set(shop.parameters())
                    .enable()
                    .start();
            Await.until(() -> assertThat(values("quantity")).containsExactlyInAnyOrder("6", "20", "5", "1"));

            // The first change leaves change_no as it was, so only a full read would see it.
            shop.execute("""
                    UPDATE orders SET quantity = 999 WHERE id = 100;
                    UPDATE orders SET quantity = 21, change_no = 5 WHERE id = 101;
                    INSERT INTO orders VALUES (104, 3, '007', 2, 6)""");

            Await.until(() -> assertThat(values("quantity")).containsExactlyInAnyOrder("6", "21", "5", "1", "2"));
            assertThat(standIn.documents("db", "product")).containsOnlyKeys("007", "042");
            assertThat(values("name")).contains("Tinkerdown Toys ${x} #{Manifest}");
            group.shutDown();
            assertThat(ourWarnings(loggedBefore)).isEmpty();
        }
    }

    @Test
    void databaseTablesFollowsTheTablesOnASchedule() throws Exception {
        try (Shop shop = new Shop()) {
            Map<String, String> parameters = new HashMap<>(shop.parameters());
            parameters.put("Interval", parameters.remove("Poll Interval"));
            Group group =
                    upload("database-tables", Map.of()).set(parameters).enable().start();
            Await.until(() -> assertThat(values("quantity")).containsExactlyInAnyOrder("6", "20", "5", "1"));

            shop.execute("DELETE FROM orders WHERE id = 100; UPDATE orders SET quantity = 21 WHERE id = 101");

            Await.until(() -> assertThat(values("quantity")).containsExactlyInAnyOrder("21", "5", "1"));
            assertThat(standIn.documents("db", "product")).containsOnlyKeys("007", "042");
            group.shutDown();
            assertThat(ourWarnings(loggedBefore)).isEmpty();
        }
    }

    @Test
    void twoFlowsFromOneTemplateKeepTheirOwnParametersEvenUnderOneName() throws IOException {
        String template = "objects-and-relations";
        List<Group> groups = new ArrayList<>();
        for (String files : List.of("objects.csv", "nothing")) {
            groups.add(fromFolder(
                    template, Map.of("Object Files", files, "ArangoDB Database", "only_" + files.charAt(0))));
        }
        groups.forEach(group -> group.enable().start());

        feed(template);

        Await.until(() -> assertThat(groups).allMatch(group -> group.edgesWritten() == 11));
        Await.until(() -> assertThat(standIn.snapshot("only_o").toString()).contains("Captain Barnacle"));
        assertThat(standIn.snapshot("only_n").toString()).doesNotContain("Captain Barnacle");
    }

    @ParameterizedTest
    @CsvSource({"objects-and-relations, objects", "entities-and-relationships, entities"})
    void theEdgesOfAResourceThatIsRoutedByTypeAreBuiltToo(String template, String resource) throws IOException {
        Map<String, String> manifest = Map.of("Manifest", """
                schema:
                  metadata: {name: homes}
                  graph:
                    vertex_config:
                      vertices: [{name: person, identity: [id]}, {name: place, identity: [town]}]
                    edge_config:
                      edges: [{source: person, target: place, relation: lives_in}]
                ingestion_model:
                  resources:
                    - name: %1$s
                      pipeline: [{vertex: person}, {vertex: place}, {edge: {source: person, target: place, relation: lives_in}}]
                    - {name: relationships, pipeline: [{vertex: person}]}
                bindings:
                  connectors: [{resource_name: %1$s, regex: '.*'}]
                """.formatted(resource));
        Group group = fromFolder(template, manifest).enable().start();

        drop("OBJECTS.CSV", "id,town\nada,Bath\n");

        Await.until(() -> assertThat(values("_to")).containsExactly("place/Bath"));
        Await.until(() -> assertThat(group.queued()).isZero());
        assertThat(group.edgesWritten()).isOne();
        assertThat(ourWarnings(loggedBefore)).isEmpty();
    }

    @Test
    void verifyNamesItsStepsAndWritesNothing() throws IOException {
        Group group = fromFolder("objects-and-relations").enable();

        for (String processor : List.of("Objects to vertices", "Relations to edges", "Write the graph")) {
            assertThat(group.verify(processor))
                    .hasSizeGreaterThan(2)
                    .noneMatch(step -> step.get("outcome").asText().equals("FAILED"));
        }

        assertThat(standIn.requests()).isNotEmpty();
        assertThat(standIn.databases()).containsExactly("_system");
        group.shutDown();
    }
}
