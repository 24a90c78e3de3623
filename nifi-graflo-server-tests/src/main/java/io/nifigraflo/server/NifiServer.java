package io.nifigraflo.server;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nifigraflo.testkit.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A real NiFi in a process of its own, with our NARs in {@code extensions/}. It has no login. */
final class NifiServer implements AutoCloseable {
    static final Path JDK_TOOLS = Path.of(System.getProperty("java.home"), "bin");

    /** Tests are too short to gain from the optimising compiler. */
    private static final List<String> FOR_TESTS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final Path MODULE = Path.of(System.getProperty("project.root"), "nifi-graflo-server-tests");

    private final Path folder;
    private final List<String> jvmOptions;
    private final int port = Ports.next();
    private final NifiApi api = new NifiApi(url() + "/nifi-api");
    private Process process;
    private int loggedAtLaunch;

    /** Starts a single node. */
    NifiServer(Path folder) throws IOException {
        this(folder, singleNode());
        awaitReady();
        assertThat(log()).noneMatch(NifiServer::isOurWarning);
    }

    /** Launches a server with these further lines in {@code nifi.properties}, and does not wait for it. */
    NifiServer(Path folder, List<String> properties) throws IOException {
        this(folder, properties, FOR_TESTS);
    }

    NifiServer(Path folder, List<String> properties, List<String> jvmOptions) throws IOException {
        this.folder = folder;
        this.jvmOptions = jvmOptions;
        Path conf = Files.createDirectories(folder.resolve("conf"));
        for (String name : List.of("nifi.properties", "state-management.xml", "logback.xml")) {
            try (InputStream content = NifiServer.class.getResourceAsStream("/conf/" + name)) {
                Files.copy(Objects.requireNonNull(content), conf.resolve(name));
            }
        }
        Files.write(conf.resolve("nifi.properties"), List.of("nifi.web.http.port=" + port), APPEND);
        Files.write(conf.resolve("nifi.properties"), properties, APPEND);
        copyFiles(MODULE.resolve("target/nifi-lib"), folder.resolve("lib"));
        Files.copy(
                MODULE.resolve("standard-nar/target/nifi-standard-nar.nar"),
                folder.resolve("lib/nifi-standard-nar.nar"));
        copyFiles(Distribution.HOME.resolve("nars"), folder.resolve("extensions"));
        process = launch();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    static List<String> singleNode() {
        return List.of("nifi.sensitive.props.key=" + UUID.randomUUID());
    }

    static void copyFiles(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> files = Files.list(from)) {
            for (Path file : files.sorted().toList()) {
                Files.copy(file, to.resolve(file.getFileName()));
            }
        }
    }

    /** While NiFi is down: makes its saved flows those of the earlier releases, whose bundles had the version 0.1.0. */
    void backdateFlows() throws IOException {
        Path saved = folder.resolve("conf/flow.json.gz");
        JsonNode flow;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(saved))) {
            flow = NifiApi.JSON.readTree(in);
        }
        assertThat(flow.findValues("bundle"))
                .filteredOn(bundle -> bundle.get("group").asText().equals("io.nifigraflo"))
                .isNotEmpty()
                .allSatisfy(bundle -> ((ObjectNode) bundle).put("version", "0.1.0"));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(saved))) {
            NifiApi.JSON.writeValue(out, flow);
        }
    }

    void start() throws IOException {
        process = launch();
        awaitReady();
    }

    private Process launch() throws IOException {
        loggedAtLaunch = log().size();
        List<String> command = new ArrayList<>(List.of(JDK_TOOLS.resolve("java").toString(), "-Xmx1g"));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-Djava.awt.headless=true",
                "-Dnifi.properties.file.path=conf/nifi.properties",
                "-Dorg.apache.nifi.management.server.address=127.0.0.1:" + Ports.next(),
                "-cp",
                "conf:lib/*",
                "org.apache.nifi.NiFi"));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.resolve("nifi.log").toFile()))
                .start();
    }

    void awaitReady() {
        Await.until(() -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("NiFi did not start:\n" + String.join("\n", log()));
            }
            assertThat(log().stream().skip(loggedAtLaunch)).anyMatch(line -> line.contains("Started Application"));
        });
        Await.until(() -> {
            assertThat(api.get("/flow/processor-types").findValuesAsText("type"))
                    .contains("io.nifigraflo.processors.PutGraph");
            assertThat(api.get("/flow/controller-service-types").findValuesAsText("type"))
                    .contains("io.nifigraflo.store.embedded.EmbeddedGraphStore");
        });
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    int port() {
        return port;
    }

    Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    NifiApi api() {
        return api;
    }

    /** Everything logged so far, over all restarts. Each entry begins with its level. */
    List<String> log() {
        Path log = folder.resolve("nifi.log");
        try {
            return Files.exists(log)
                    ? new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                            .lines()
                            .toList()
                    : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isOurWarning(String line) {
        return line.matches("(?i)(WARN|ERROR) .*(graflo|arango|arcade|vertx|netty).*")
                // NiFi 2.3.0 says this of every NAR that is in extensions/ when it starts.
                && !line.contains("StandardNarLoader Found existing bundle");
    }

    List<String> threadNames() {
        try {
            Process dump = new ProcessBuilder(
                            JDK_TOOLS.resolve("jcmd").toString(), Long.toString(process.pid()), "Thread.print")
                    .start();
            return dump.inputReader()
                    .lines()
                    .filter(line -> line.startsWith("\""))
                    .map(line -> line.substring(1, line.indexOf('"', 1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends NiFi without warning. It can be started again. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Stops NiFi in good order. It can be started again. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
