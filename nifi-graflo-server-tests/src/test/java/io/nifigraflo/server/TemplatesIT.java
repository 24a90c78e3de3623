package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.testkit.Access;
import io.nifigraflo.testkit.ArangoStandIn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.hsqldb.jdbc.JDBCDriver;
import org.hsqldb.server.Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped templates on a real NiFi server, writing to the stand-in for ArangoDB. */
class TemplatesIT {
    private static final String PASSWORD = "open sesame";

    private static NifiServer nifi;

    @AutoClose
    private final ArangoStandIn standIn = ArangoStandIn.start();

    @TempDir
    private Path folder;

    private Path input;
    private int loggedBefore;

    @BeforeAll
    static void startNifi(@TempDir Path home) throws IOException {
        nifi = new NifiServer(home);
        assertThat(ourWarnings(0)).isEmpty();
    }

    @AfterAll
    static void stopNifi() {
        nifi.close();
    }

    @BeforeEach
    void prepare() throws IOException {
        input = Files.createDirectory(folder.resolve("input"));
        loggedBefore = nifi.log().size();
        standIn.addUser("root", PASSWORD, Access.ROOT);
    }

    /** Puts NiFi's complaints in the test's output, since its folder is about to go. */
    @AfterEach
    void showWarnings() {
        nifi.log().stream()
                .skip(loggedBefore)
                .filter(line -> line.matches("(WARN|ERROR) .*"))
                .forEach(System.out::println);
    }

    @ParameterizedTest
    @CsvSource({
        "objects-and-relations, 9, 11",
        "flat-row-dynamic-edge, 7, 7",
        "entities-and-relationships, 6, 6",
        "nested-json, 11, 11",
        "films, 10, 13"
    })
    void aTemplateLoadsItsExampleAsTheCommandDoes(String template, int vertices, int edges) throws Exception {
        Group group = fromFolder(template, template).enable().start();
        feed(template);

        awaitGraphOf(template);

        assertThat(documents()).filteredOn(document -> !document.has("_from")).hasSize(vertices);
        assertThat(documents()).filteredOn(document -> document.has("_from")).hasSize(edges);
        Await.until(() -> assertThat(group.queued()).isZero());
        group.shutDown();
        assertThat(input.toFile().list())
                .containsExactlyInAnyOrder(
                        example(template).resolve("data").toFile().list());
        assertThat(folder.resolve("rejects")).doesNotExist();
        assertThat(ourWarnings(loggedBefore)).isEmpty();
    }

    @Test
    void theCommandsTemplateIsValidOnTheCanvas() throws IOException {
        Group.upload(nifi.api(), "load", "load")
                .set(Map.of("Manifest", manifest("films"), "ArangoDB Hosts", standIn.url()))
                .enable()
                .shutDown();

        assertThat(ourWarnings(loggedBefore)).isEmpty();
    }

    @Test
    void sqlToGraphLoadsAJoinAndThenOnlyWhatChanged() throws Exception {
        Server sql = new Server();
        sql.setAddress("127.0.0.1");
        sql.setPort(0);
        sql.setDatabaseName(0, "shop");
        sql.setDatabasePath(0, "mem:shop;user=shop;password=secret");
        sql.start();
        String url = "jdbc:hsqldb:hsql://127.0.0.1:" + sql.getLocalPort() + "/shop";
        try (Connection shop = DriverManager.getConnection(url, "shop", "secret");
                Statement statement = shop.createStatement()) {
            for (String command : Files.readString(example("sql-to-graph").resolve("shop.sql"))
                    .strip()
                    .split(";")) {
                statement.execute(command);
            }
            Path driver = Path.of(JDBCDriver.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Group group = upload("sql-to-graph", "sql-to-graph")
                    .set(Map.of(
                            "SQL URL",
                            url,
                            "SQL Driver Class",
                            JDBCDriver.class.getName(),
                            "SQL Driver Jar",
                            driver.toString(),
                            "SQL User",
                            "shop",
                            "SQL Password",
                            "secret",
                            "Poll Interval",
                            "1 sec"))
                    .enable()
                    .start();
            Await.until(() -> assertThat(quantities()).containsExactlyInAnyOrder(6, 20, 5, 1));

            // The first change leaves change_no as it was, so only a full read would see it.
            statement.execute("""
                    UPDATE orders SET quantity = 999 WHERE id = 100;
                    UPDATE orders SET quantity = 21, change_no = 5 WHERE id = 101;
                    INSERT INTO orders VALUES (104, 3, '007', 2, 6)""");

            Await.until(() -> assertThat(quantities()).containsExactlyInAnyOrder(6, 21, 5, 1, 2));
            assertThat(standIn.documents("db", "product")).containsOnlyKeys("007", "042");
            assertThat(standIn.documents("db", "customer").get("2").get("name").asText())
                    .isEqualTo("Tinkerdown Toys");
            group.shutDown();
            assertThat(ourWarnings(loggedBefore)).isEmpty();
        } finally {
            sql.stop();
        }
    }

    private List<Integer> quantities() {
        return documents().stream()
                .filter(document -> document.has("quantity"))
                .map(edge -> edge.get("quantity").asInt())
                .toList();
    }

    @Test
    void rejectedRecordsAreSavedApartAndCanBeFedBack() throws Exception {
        Group group = fromFolder("objects-and-relations", "rejects").enable().start();
        for (int id = 1; id <= 2; id++) {
            Files.writeString(input.resolve("objects.csv"), "type,id,name\nPersn," + id + ",Ada\n");
            int saved = id;
            Await.until(() -> assertThat(savedRejects()).hasSize(saved));
        }
        assertThat(savedRejects())
                .allSatisfy(file -> assertThat(file)
                        .hasFileName("objects.csv.unmatched.jsonl")
                        .content()
                        .contains("_reason", "Persn"));
        assertThat(ourWarnings(loggedBefore)).hasSize(2).allMatch(line -> line.contains("did you mean"));

        Path saved = savedRejects().getFirst();
        Files.writeString(
                input.resolve(saved.getFileName()), Files.readString(saved).replace("Persn", "Person"));

        Await.until(() -> assertThat(documents()).hasSize(1));
        assertThat(standIn.documents("db", "person")).hasSize(1);
        group.shutDown();
    }

    private List<Path> savedRejects() {
        try (Stream<Path> files = Files.find(folder, 3, (path, attributes) -> attributes.isRegularFile())) {
            return files.filter(file -> file.startsWith(folder.resolve("rejects")))
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void verifyNamesItsStepsAndWritesNothing() throws IOException {
        Group group = fromFolder("objects-and-relations", "verify").enable();

        for (String processor : List.of("Objects to vertices", "Relations to edges", "Write the graph")) {
            assertThat(group.verify(processor))
                    .hasSizeGreaterThan(2)
                    .noneMatch(step -> step.get("outcome").asText().equals("FAILED"));
        }

        assertThat(standIn.requests()).isNotEmpty();
        assertThat(standIn.databases()).containsExactly("_system");
        group.shutDown();
    }

    @Test
    void afterARestartTheBranchesAreWiredAndQueuedDataArrives() throws Exception {
        String template = "entities-and-relationships";
        standIn.stop();
        Group group = fromFolder(template, "restart").enable().start();
        feed(template);
        Await.until(() -> assertThat(ourWarnings(loggedBefore)).anyMatch(line -> line.contains("PutGraph")));
        Await.until(() -> assertThat(group.queued()).isGreaterThanOrEqualTo(4));
        nifi.close();
        Files.delete(input.resolve("mixed.csv"));
        standIn.restart();
        int loggedAtRestart = nifi.log().size();

        nifi.start();

        awaitGraphOf(template);
        group.awaitValid("processors");
        assertThat(group.processor("Entities, by type")
                        .at("/component/relationships")
                        .findValuesAsText("name"))
                .contains("people", "places");
        assertThat(group.entities("connections"))
                .map(connection ->
                        connection.at("/component/selectedRelationships/0").asText())
                .contains("people", "places");
        group.shutDown();
        assertThat(ourWarnings(loggedAtRestart)).isEmpty();
        assertThat(nifi.log()).noneMatch(line -> line.contains(PASSWORD));
    }

    @Test
    void enablingAndDisablingAStoreLeaksNoThreads() throws Exception {
        String template = "flat-row-dynamic-edge";
        List<Group> groups = List.of(
                fromFolder(template, "threads of ArangoDB"),
                fromFolder(template, "threads of ArcadeDB")
                        .writeToFolder(folder.resolve("graph").toString()));
        List<List<String>> threadsAfter = new ArrayList<>();

        for (int cycle = 1; cycle <= 3; cycle++) {
            Files.copy(
                    example(template).resolve("data/connections.csv"), input.resolve("connections" + cycle + ".csv"));
            List<Long> before = groups.stream().map(Group::edgesWritten).toList();
            groups.forEach(group -> group.enable().start());
            for (int i = 0; i < groups.size(); i++) {
                Group group = groups.get(i);
                long expected = before.get(i) + 7;
                Await.until(() -> assertThat(group.edgesWritten()).isGreaterThanOrEqualTo(expected));
            }
            groups.forEach(Group::shutDown);
            threadsAfter.add(threadsOfStores());
        }

        Await.until(() -> assertThat(threadsOfStores())
                .noneMatch(name -> name.matches("(?i).*(vert\\.?x|arango|adb-).*"))
                .hasSizeLessThanOrEqualTo(threadsAfter.getFirst().size()));
    }

    /** The threads other than those of NiFi's own pools, which grow as they are used. */
    private static List<String> threadsOfStores() {
        return nifi.threadNames().stream()
                .filter(name -> !name.matches("(NiFi Web Server|Timer-Driven Process|Monitor Processor Lifecycle"
                        + "|Validate Components|StandardProcessScheduler|Flow Service Tasks|C1 Compiler).*"))
                .toList();
    }

    private Group upload(String template, String name) throws IOException {
        return Group.upload(nifi.api(), template, name)
                .set(Map.of(
                        "Manifest",
                        manifest(template),
                        "ArangoDB Hosts",
                        standIn.url(),
                        "ArangoDB Database",
                        "db",
                        "ArangoDB Password",
                        PASSWORD,
                        "Rejects Folder",
                        folder.resolve("rejects").toString()));
    }

    private Group fromFolder(String template, String name) throws IOException {
        return upload(template, name).set(Map.of("Input Folder", input.toString()));
    }

    private void feed(String example) throws IOException {
        NifiServer.copyFiles(example(example).resolve("data"), input);
    }

    /** Waits until the database holds what {@code nifi-graflo load} makes of the example. */
    private void awaitGraphOf(String example) throws IOException, InterruptedException {
        String command = NifiServer.HOME.resolve("bin/nifi-graflo").toString();
        ProcessBuilder builder =
                new ProcessBuilder(command, "load", manifest(example), "--to", standIn.url() + "/expected");
        builder.environment().putAll(Map.of("ARANGODB_USER", "root", "ARANGODB_PASSWORD", PASSWORD));
        Process load = builder.redirectErrorStream(true).start();
        String output = new String(load.getInputStream().readAllBytes());
        assertThat(load.waitFor()).as(output).isZero();
        Await.until(() -> {
            assertThat(standIn.databases()).contains("db");
            assertThat(standIn.snapshot("db")).isEqualTo(standIn.snapshot("expected"));
        });
    }

    private List<JsonNode> documents() {
        assertThat(standIn.databases()).contains("db");
        return standIn.snapshot("db").values().stream()
                .flatMap(collection -> collection.values().stream())
                .toList();
    }

    private static List<String> ourWarnings(int linesToSkip) {
        return nifi.log().stream()
                .skip(linesToSkip)
                .filter(line -> line.matches("(?i)(WARN|ERROR) .*(graflo|arango|arcade|vertx|netty).*"))
                // NiFi 2.3.0 says this of every NAR that is in extensions/ when it starts.
                .filter(line -> !line.contains("StandardNarLoader Found existing bundle"))
                .toList();
    }

    private static Path example(String name) {
        return NifiServer.HOME.resolve("examples").resolve(name);
    }

    private static String manifest(String example) {
        return example(example).resolve("manifest.yaml").normalize().toString();
    }
}
