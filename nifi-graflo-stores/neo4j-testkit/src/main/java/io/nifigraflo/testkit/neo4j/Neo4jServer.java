package io.nifigraflo.testkit.neo4j;

import io.nifigraflo.testkit.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.exceptions.Neo4jException;

/** A real Neo4j Community server in another process, on loopback, with login on, TLS on offer and telemetry off. */
public final class Neo4jServer implements AutoCloseable {
    public static final String USER = "neo4j";
    public static final String PASSWORD = "open sesame";
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final String SETTINGS = """
            dbms.usage_report.enabled=false
            dbms.fleet_manager.enabled=false
            server.fleet_discovery.enabled=false
            server.bolt.telemetry.enabled=false
            client.allow_telemetry=false
            server.default_listen_address=127.0.0.1
            server.http.enabled=false
            server.bolt.listen_address=127.0.0.1:PORT
            server.bolt.advertised_address=127.0.0.1:PORT
            server.bolt.tls_level=OPTIONAL
            dbms.ssl.policy.bolt.enabled=true
            dbms.ssl.policy.bolt.base_directory=certificates
            dbms.ssl.policy.bolt.client_auth=NONE
            server.memory.pagecache.size=128m
            db.tx_log.preallocate=false
            """;

    private static @Nullable Neo4jServer shared;

    private final Path home;
    private final int port = Ports.next();
    private final KeyStore certificates;
    private final Driver driver;
    private @Nullable Process process;

    /** Tests are too short to gain from the optimising compiler. */
    private String compiler = "-XX:TieredStopAtLevel=1";

    /** Prepares a server in an empty folder, without starting it. */
    public Neo4jServer(Path home) throws IOException, GeneralSecurityException {
        this.home = home;
        Files.writeString(
                Files.createDirectories(home.resolve("conf")).resolve("neo4j.conf"),
                SETTINGS.replace("PORT", Integer.toString(port)));
        certificates = makeCertificate(Files.createDirectory(home.resolve("certificates")));
        admin(home, "dbms", "set-initial-password", PASSWORD);
        driver = GraphDatabase.driver(
                url(),
                AuthTokens.basic(USER, PASSWORD),
                Config.builder()
                        .withTelemetryDisabled(true)
                        .withConnectionLivenessCheckTimeout(0, TimeUnit.SECONDS)
                        .build());
    }

    /** The one running server that this JVM's tests share, in turn. It ends with the JVM. */
    public static synchronized Neo4jServer shared() {
        if (shared == null) {
            try {
                Neo4jServer server = new Neo4jServer(
                        Files.createTempDirectory(Path.of("target").toAbsolutePath(), "neo4j"));
                Runtime.getRuntime().addShutdownHook(new Thread(server::close));
                shared = server;
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
        return shared.start();
    }

    /** Lets the server use the optimising compiler from its next start, as a benchmark needs. */
    public Neo4jServer atFullSpeed() {
        compiler = "-XX:TieredStopAtLevel=4";
        return this;
    }

    /** Returns once the database answers. Does nothing to a server that runs. */
    public Neo4jServer start() {
        if (process != null) {
            return this;
        }
        Process started = launch(
                home,
                "org.neo4j.server.Neo4jCommunity",
                List.of("--home-dir=" + home, "--config-dir=" + home.resolve("conf")));
        process = started;
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                run("MATCH (n) RETURN count(n)");
                return this;
            } catch (Neo4jException e) {
                if (!started.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException("Neo4j did not start: " + output(), e);
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
            }
        }
    }

    /** Ends the server as {@code kill -9} does. Its files stay, so it can be started again. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    /** Sends the server a signal, such as STOP or CONT. */
    public void signal(String name) throws IOException {
        finish(new ProcessBuilder(
                        "sh",
                        "-c",
                        "kill -" + name + " " + Objects.requireNonNull(process).pid())
                .start());
    }

    /** Runs {@code neo4j-admin} in a folder. It must succeed. */
    public void admin(Path folder, String... arguments) {
        finish(launch(folder, "org.neo4j.cli.AdminTool", List.of(arguments)));
    }

    public String url() {
        return "bolt://127.0.0.1:" + port;
    }

    /** Holds the server's own certificate, which is for the address 127.0.0.1 alone. */
    public KeyStore certificates() {
        return certificates;
    }

    public List<Record> run(String cypher) {
        try (Session session = session()) {
            return session.run(cypher).list();
        }
    }

    /** The first column of a query. */
    public List<Object> column(String cypher) {
        return run(cypher).stream().map(row -> row.get(0).asObject()).toList();
    }

    /** The only value of a query. */
    public Value ask(String cypher) {
        try (Session session = session()) {
            return session.run(cypher).single().get(0);
        }
    }

    public Session session() {
        return driver.session();
    }

    /** Removes all nodes and relationships. The indexes stay, as they are slow to make. */
    public Neo4jServer empty() {
        run("MATCH ()-[e]->() CALL (e) { DELETE e } IN TRANSACTIONS OF 10000 ROWS");
        run("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 10000 ROWS");
        return this;
    }

    /** Also drops the indexes and constraints. */
    public Neo4jServer reset() {
        empty();
        drop("CONSTRAINT", "SHOW CONSTRAINTS YIELD name");
        drop("INDEX", "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'");
        return this;
    }

    private void drop(String kind, String listing) {
        List<Object> names = column(listing);
        try (Session session = session()) {
            session.executeWriteWithoutResult(transaction ->
                    names.forEach(name -> transaction.run("DROP " + kind + " $name", Map.of("name", name))));
        }
    }

    /** Ends the server and deletes its folder. */
    @Override
    public void close() {
        kill();
        driver.close();
        try (Stream<Path> files = Files.walk(home)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Process launch(Path folder, String mainClass, List<String> arguments) {
        Path classPath =
                Path.of(System.getProperty("project.root"), "nifi-graflo-stores/neo4j-testkit/target/server.classpath");
        ProcessBuilder builder = jdkTool(
                "java",
                "-Xmx1g",
                "-XX:+UseSerialGC",
                compiler,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                mainClass);
        builder.command().addAll(arguments);
        try {
            builder.environment()
                    .putAll(Map.of(
                            "CLASSPATH", Files.readString(classPath),
                            "NEO4J_HOME", home.toString(),
                            "NEO4J_CONF", home.resolve("conf").toString()));
            return builder.directory(folder.toFile()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private KeyStore makeCertificate(Path folder) throws IOException, GeneralSecurityException {
        Path file = home.resolve("server.p12");
        ProcessBuilder keytool = jdkTool("keytool", "-keystore", file.toString(), "-storepass", PASSWORD);
        keytool.command()
                .addAll(List.of(
                        "-genkeypair -alias server -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
        finish(keytool.start());
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        writePem(
                folder.resolve("private.key"),
                "PRIVATE KEY",
                keys.getKey("server", PASSWORD.toCharArray()).getEncoded());
        writePem(
                folder.resolve("public.crt"),
                "CERTIFICATE",
                keys.getCertificate("server").getEncoded());
        return keys;
    }

    private static void writePem(Path file, String kind, byte[] content) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(content), kind));
    }

    private ProcessBuilder jdkTool(String name, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", name).toString());
        builder.command().addAll(List.of(arguments));
        return builder.directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("output.log").toFile());
    }

    private void finish(Process tool) {
        if (tool.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(output());
        }
    }

    private String output() {
        try {
            return Files.readString(home.resolve("output.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
