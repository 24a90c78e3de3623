package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Two NiFi nodes and their ZooKeeper. They end with this process, whose network must have only loopback. */
final class Cluster {
    /** As in {@code conf/state-management.xml}. */
    private static final int ZOOKEEPER_PORT = 19181;

    private final List<NifiServer> nodes = new ArrayList<>();

    Cluster(Path folder) throws IOException, InterruptedException {
        assertThat(NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses))
                .as("the addresses on which a node's open protocol port would listen")
                .allMatch(InetAddress::isLoopbackAddress);
        File data = Files.createDirectories(folder.resolve("zookeeper")).toFile();
        ServerCnxnFactory.createFactory(new InetSocketAddress(InetAddress.getLoopbackAddress(), ZOOKEEPER_PORT), 100)
                .startup(new ZooKeeperServer(data, data, 2000));
        String key = UUID.randomUUID().toString();
        for (int node = 1; node <= 2; node++) {
            nodes.add(new NifiServer(
                    folder.resolve("node" + node),
                    List.of(
                            "nifi.sensitive.props.key=" + key,
                            "nifi.cluster.is.node=true",
                            "nifi.cluster.protocol.is.secure=false",
                            "nifi.cluster.protocol.heartbeat.interval=2 sec",
                            "nifi.cluster.node.address=127.0.0.1",
                            "nifi.cluster.node.protocol.port=" + (19100 + node),
                            // As NiFi ships it. Without the line it opens four, on which files overtake each other.
                            "nifi.cluster.load.balance.connections.per.node=1",
                            "nifi.cluster.load.balance.host=127.0.0.1",
                            "nifi.cluster.load.balance.port=" + (19200 + node),
                            "nifi.cluster.flow.election.max.candidates=2",
                            "nifi.cluster.flow.election.max.wait.time=30 secs",
                            "nifi.cluster.node.connection.timeout=30 secs",
                            "nifi.cluster.node.read.timeout=30 secs",
                            "nifi.zookeeper.connect.string=127.0.0.1:" + ZOOKEEPER_PORT,
                            "nifi.zookeeper.root.node=/nifi",
                            "nifi.state.management.provider.cluster=zk-provider")));
        }
        nodes.forEach(NifiServer::awaitReady);
        awaitBothConnected();
    }

    List<NifiServer> nodes() {
        return nodes;
    }

    NifiApi api() {
        return nodes.getFirst().api();
    }

    void awaitBothConnected() {
        Await.until(() -> {
            JsonNode members = api().get("/controller/cluster").at("/cluster/nodes");
            assertThat(members.findValuesAsText("status")).containsExactly("CONNECTED", "CONNECTED");
            assertThat(members.findValues("roles").toString()).contains("Primary Node");
        });
    }

    NifiServer primary() {
        int port = api().get("/controller/cluster")
                .at("/cluster/nodes")
                .valueStream()
                .filter(member -> member.get("roles").toString().contains("Primary Node"))
                .findFirst()
                .orElseThrow()
                .get("apiPort")
                .asInt();
        return nodes.stream().filter(node -> node.port() == port).findFirst().orElseThrow();
    }

    NifiServer otherThan(NifiServer node) {
        return nodes.get(1 - nodes.indexOf(node));
    }
}
