package io.nifigraflo.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifigraflo.cli.Main;
import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the {@code load} command or {@link ArcadeLoop} in a new JVM, as a user would, and times it from start to end. Both get the command's JVM options. */
final class Processes {
    private static final String LOAD = "load";
    private static final int SAMPLE_ROWS = 100;

    private final Workshop workshop;
    private final Path archives;

    /** The command starts from an archive of its classes, which its first run writes. So here does the loop. */
    Processes(Workshop workshop) throws IOException, InterruptedException {
        this.workshop = workshop;
        archives = workshop.newFolder();
        Input objects = workshop.write(Table.objects(SAMPLE_ROWS));
        Input relations = workshop.write(Table.relations(SAMPLE_ROWS, SAMPLE_ROWS));
        load(
                Jvms.USUAL_HEAP,
                workshop.manifest(),
                workshop.newFolder().resolve("graph").toString(),
                objects,
                relations);
        arcadeLoop(Jvms.USUAL_HEAP, workshop.newFolder().resolve("graph"), objects, relations);
    }

    /** @param report what {@code load --json} printed */
    record Loaded(Timing taken, JsonNode report) {

        /** The sum of the counts at a place in the report, such as {@code /graph/edges}. */
        long count(String pointer) {
            return report.requiredAt(pointer)
                    .valueStream()
                    .mapToLong(JsonNode::asLong)
                    .sum();
        }

        Timing expectingGraph(long vertices, long edges) {
            Checks.expect("vertices", count("/graph/vertices"), vertices);
            Checks.expect("edges", count("/graph/edges"), edges);
            return taken;
        }
    }

    /** Runs one of the two in this process, then writes its CPU-seconds to the file that the first argument names. */
    public static void main(String[] arguments) throws IOException {
        List<String> command = List.of(arguments).subList(1, arguments.length);
        int status = 0;
        if (command.getFirst().equals(LOAD)) {
            Writer err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
            try (Writer out = Files.newBufferedWriter(reportBeside(Path.of(arguments[0])))) {
                status = Main.run(out, err, command.toArray(String[]::new));
            }
        } else {
            ArcadeLoop.load(
                    Path.of(command.getFirst()),
                    command.stream().skip(1).map(Path::of).toList());
        }
        Files.writeString(Path.of(arguments[0]), String.valueOf(Timing.now().cpuSeconds()));
        System.exit(status);
    }

    /** @param graph a folder, or the URL of the test kit's Neo4j */
    Loaded load(String heap, Path manifest, String graph, Input... inputs) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(LOAD, manifest.toString()));
        for (Input input : inputs) {
            command.add(input.attributes().get(Attributes.RESOURCE) + "=" + input.file());
        }
        command.addAll(List.of("--to=" + graph, "--rejects=" + workshop.newFolder(), "--json"));
        Path cpuSeconds = workshop.newFolder().resolve("cpu-seconds");
        Timing taken = fork(heap, cpuSeconds, command);
        return new Loaded(
                taken, new ObjectMapper().readTree(reportBeside(cpuSeconds).toFile()));
    }

    Timing arcadeLoop(String heap, Path graph, Input... inputs) throws IOException, InterruptedException {
        return fork(
                heap,
                workshop.newFolder().resolve("cpu-seconds"),
                Stream.concat(Stream.of(graph), Stream.of(inputs).map(Input::file))
                        .map(Path::toString)
                        .toList());
    }

    private Timing fork(String heap, Path cpuSeconds, List<String> command) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(command);
        arguments.addFirst(cpuSeconds.toString());
        List<String> options = new ArrayList<>(Jvms.heap(heap));
        options.addAll(List.of(System.getProperty("bench.load.options").split(" ")));
        Path archive = archives.resolve(command.getFirst().equals(LOAD) ? "load.jsa" : "loop.jsa");
        options.addAll(
                List.of("-XX:+AutoCreateSharedArchive", "-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off,aot*=off"));
        Timing start = Timing.now();
        ProcessBuilder builder =
                Jvms.likeThis(options, Processes.class, arguments).inheritIO();
        builder.environment().put("NEO4J_PASSWORD", Neo4jServer.PASSWORD);
        Process process = builder.start();
        Checks.expect("as the exit status", process.waitFor(), 0);
        double wallSeconds = Timing.since(start).wallSeconds();
        return new Timing(Double.parseDouble(Files.readString(cpuSeconds)), wallSeconds);
    }

    private static Path reportBeside(Path cpuSeconds) {
        return cpuSeconds.resolveSibling("report.json");
    }
}
