package io.nifigraflo.bench;

import com.arangodb.ArangoDB;
import com.arangodb.Protocol;
import io.nifigraflo.templates.Canvas.Component;
import java.net.URI;
import java.net.URL;
import java.util.Map;
import java.util.UUID;

/** Where both sides write. */
record Arango(URI server, String database, String user, String password) {
    /** The store's properties for a fair race by the clock with a loop, which sends one request after the other. */
    static final Map<String, String> ONE_AT_A_TIME = Map.of("Concurrent Requests", "1");

    private static final String URL = "ARANGODB_URL";

    static boolean isServerGiven() {
        return !System.getenv().getOrDefault(URL, "").isEmpty();
    }

    /** A new database name, on the server that the environment gives. */
    static Arango scratchOnGivenServer() {
        Map<String, String> environment = System.getenv();
        URI server = URI.create(environment.getOrDefault(URL, ""));
        if (server.getHost() == null || server.getPort() < 0) {
            throw new IllegalArgumentException("set " + URL + " to http[s]://host:port");
        }
        return new Arango(
                server,
                "graflo_bench_" + UUID.randomUUID().toString().replace("-", ""),
                environment.getOrDefault("ARANGODB_USER", "root"),
                environment.getOrDefault("ARANGODB_PASSWORD", ""));
    }

    /** Our store, with its default settings. */
    Component store(BenchFlow flow) {
        Component store = flow.arangoStore()
                .set("Hosts", server.toString())
                .set("Database", database)
                .set("User", user);
        return password.isEmpty() ? store : store.set("Password", password);
    }

    /** The plain driver, on the store's default protocol. */
    ArangoDB driver() {
        return new ArangoDB.Builder()
                .host(server.getHost(), server.getPort())
                .useSsl("https".equals(server.getScheme()))
                .protocol(Protocol.HTTP_JSON)
                .user(user)
                .password(password)
                .build();
    }

    @Override
    public String toString() {
        return server + "/" + database;
    }
}
