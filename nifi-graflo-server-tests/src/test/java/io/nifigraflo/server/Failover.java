package io.nifigraflo.server;

import static io.nifigraflo.server.Workplace.FLAT_ROWS;
import static io.nifigraflo.server.Workplace.PUT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.testkit.ArangoStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Loads through a cluster whose primary node goes away twice, each time with FlowFiles in its queues. The flows are a
 * template as it ships, whose files each rename one pump; the same with round robin, whose files agree;
 * {@code sql-to-graph}; and {@code table-snapshots}. {@link ClusterIT} runs this as a program, since all that it talks
 * to must share its network.
 */
final class Failover {
    private static final String SHIPPED = "shipped";
    private static final String SPREAD = "spread";
    private static final String MIRROR = "mirror";
    private static final int FILES_PER_BATCH = 6;

    private final Path folder;
    private final Cluster cluster;
    private final ArangoStandIn standIn = ArangoStandIn.start();
    private final Shop shop = new Shop();
    private final List<Group> groups = new ArrayList<>();
    private int files;

    private Failover(Path folder, Cluster cluster) throws IOException, SQLException {
        this.folder = folder;
        this.cluster = cluster;
    }

    public static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        int status = 1;
        try {
            Cluster cluster = new Cluster(folder);
            try {
                new Failover(folder, cluster).run();
                status = 0;
            } finally {
                cluster.nodes().stream()
                        .flatMap(node -> node.log().stream())
                        .filter(line -> line.matches("(WARN|ERROR) .*"))
                        .forEach(System.out::println);
            }
        } catch (Exception | AssertionError failure) {
            failure.printStackTrace();
        } finally {
            System.exit(status);
        }
    }

    private void run() throws Exception {
        groups.add(Group.upload(cluster.api(), SHIPPED, fileFlow(SHIPPED)));
        groups.add(Group.upload(cluster.api(), SPREAD, fileFlow(SPREAD).replace("SINGLE_NODE", "ROUND_ROBIN")));
        groups.add(Group.upload(cluster.api(), "sql", flow("sql-to-graph", "sql", Map.of()))
                .set(shop.parameters()));
        String snapshots = Files.createDirectory(folder.resolve(MIRROR)).toString();
        groups.add(Group.upload(
                cluster.api(),
                MIRROR,
                flow("table-snapshots", MIRROR, Map.of("Input Folder", snapshots, "Stall Time", "2 sec"))));
        groups.forEach(group -> group.enable().start());
        Path broken = Files.writeString(folder.resolve(SHIPPED + "/connections-broken.csv"), "no,such\ncolumns,here\n");
        addData();
        awaitTheGraphsOfOneNode();
        assertThat(nodesThatWrote(groups.get(0))).isOne();
        assertThat(nodesThatWrote(groups.get(1))).isEqualTo(2);

        Set<NifiServer> lost = new HashSet<>();
        lost.add(loseThePrimaryHalfWay(NifiServer::close));
        lost.add(loseThePrimaryHalfWay(NifiServer::kill));

        assertThat(lost).hasSize(2);
        assertThat(Workplace.savedIn(folder.resolve("rejects")))
                .as("a file is read once, whichever node is primary")
                .map(Path::getFileName)
                .containsExactlyInAnyOrder(broken.getFileName(), Path.of(broken.getFileName() + ".reason.txt"));
    }

    private NifiServer loseThePrimaryHalfWay(Consumer<NifiServer> end) throws Exception {
        NifiServer primary = cluster.primary();
        NifiServer other = cluster.otherThan(primary);
        standIn.stop();
        addData();
        // Each file gives a FlowFile of pumps and one of edges. The total alone could be that of files in mid-transfer.
        Await.until(() -> assertThat(groups.subList(0, 2))
                .allMatch(
                        group -> group.queuedFor(PUT) == 2 * FILES_PER_BATCH && group.queued() == 2 * FILES_PER_BATCH));
        Await.until(() -> assertThat(groups).allMatch(group -> group.queued() > 0));
        end.accept(primary);
        standIn.restart();

        addData();
        // The newer files must be on their way before the older ones come back.
        Await.until(() -> assertThat(standIn.documents(SPREAD, "pump").keySet())
                .anyMatch(key -> key.startsWith(files + "-") || key.startsWith(files - 1 + "-")));
        Group shipped = new Group(other.api(), groups.getFirst().id());
        Await.until(() -> assertThat(shipped.queued() > 0 || nameOfZ9().equals("version " + files))
                .isTrue());
        primary.start();
        cluster.awaitBothConnected();

        awaitTheGraphsOfOneNode();
        return primary;
    }

    private String nameOfZ9() {
        return standIn.documents(SHIPPED, "pump").get("z9").get("name").asText();
    }

    private void addData() throws IOException, SQLException {
        for (int i = 0; i < FILES_PER_BATCH; i++) {
            files++;
            StringBuilder rows = new StringBuilder(Workplace.HEADER);
            for (int row = 0; row < 200; row++) {
                rows.append("reservoir,%d,feeds,pump,%d-%d,Pump %d\n".formatted(row % 7, files, row, row));
            }
            Files.writeString(file(SPREAD, files), rows);
            Files.writeString(file(SHIPPED, files), rows + "reservoir,0,feeds,pump,z9,version " + files + "\n");
        }
        Files.writeString(
                folder.resolve(MIRROR).resolve("staff" + files + ".csv"),
                presentStaff().stream()
                        .map(id -> id + "," + presentTeam() + "\n")
                        .collect(joining("", "id,team\n", "")));
        shop.execute("UPDATE orders SET quantity = %d, change_no = %<d WHERE id = 100".formatted(1000 + files));
    }

    /** With each batch some leave, as many come, and all move to another team. */
    private List<String> presentStaff() {
        return IntStream.range(files, files + 50).mapToObj(String::valueOf).toList();
    }

    private String presentTeam() {
        return "t" + files;
    }

    private Path file(String flow, int number) {
        return folder.resolve(flow).resolve("connections" + number + ".csv");
    }

    /** The command {@code load} is the single node. */
    private void awaitTheGraphsOfOneNode() throws IOException {
        for (String flow : List.of(SHIPPED, SPREAD)) {
            List<String> load = new ArrayList<>(List.of("load", Distribution.manifest(FLAT_ROWS)));
            for (int number = 1; number <= files; number++) {
                load.add(file(flow, number).toString());
            }
            load.addAll(List.of("--to", standIn.url() + "/single_" + flow));
            Distribution.run(Map.of(), load);
        }
        Await.until(() -> {
            assertThat(groups).allMatch(group -> group.queued() == 0);
            assertThat(standIn.databases()).contains(SHIPPED, SPREAD, "sql", MIRROR);
            assertThat(standIn.snapshot(MIRROR)).containsKey("employee");
            assertThat(standIn.documents(MIRROR, "employee")).containsOnlyKeys(presentStaff());
            assertThat(having("_to", MIRROR).map(edge -> edge.get("_to").asText()))
                    .hasSameSizeAs(presentStaff())
                    .containsOnly("team/" + presentTeam());
            for (String flow : List.of(SHIPPED, SPREAD)) {
                assertThat(standIn.snapshot(flow).equals(standIn.snapshot("single_" + flow)))
                        .as(() ->
                                flow + " differs from a single node's graph in " + differences(flow, "single_" + flow))
                        .isTrue();
            }
            assertThat(having("quantity", "sql"))
                    .map(edge -> edge.get("quantity").asInt())
                    .containsExactlyInAnyOrder(1000 + files, 20, 5, 1);
        });
        assertThat(nameOfZ9()).isEqualTo("version " + files);
    }

    /** The documents that only one of the databases has in that form. */
    private Set<JsonNode> differences(String database, String other) {
        Set<JsonNode> ones = having("_key", database).collect(toSet());
        Set<JsonNode> others = having("_key", other).collect(toSet());
        return Stream.concat(ones.stream(), others.stream())
                .filter(document -> !ones.contains(document) || !others.contains(document))
                .collect(toSet());
    }

    private Stream<JsonNode> having(String field, String database) {
        return standIn.snapshot(database).values().stream()
                .flatMap(documents -> documents.values().stream())
                .filter(document -> document.has(field));
    }

    private long nodesThatWrote(Group group) {
        String putGraph = group.processor(PUT).get("id").asText();
        return cluster.api()
                .get("/counters?nodewise=true")
                .at("/counters/nodeSnapshots")
                .valueStream()
                .filter(node -> node.toString().contains(putGraph))
                .count();
    }

    private String fileFlow(String name) throws IOException {
        return flow(
                FLAT_ROWS,
                name,
                Map.of(
                        "Input Folder",
                        Files.createDirectory(folder.resolve(name)).toString()));
    }

    private String flow(String template, String database, Map<String, String> more) throws IOException {
        Map<String, String> parameters = new HashMap<>(more);
        parameters.put("Manifest", Distribution.manifest(template));
        parameters.put("ArangoDB Hosts", standIn.url());
        parameters.put("ArangoDB Database", database);
        parameters.put("Rejects Folder", folder.resolve("rejects").toString());
        return Distribution.flow(template, parameters);
    }
}
