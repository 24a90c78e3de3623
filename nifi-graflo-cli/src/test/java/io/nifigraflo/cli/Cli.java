package io.nifigraflo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.cli.engine.RunnerEngine;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Runs the command in the test's own process. */
public final class Cli {
    public static final Path ROOT = Path.of(System.getProperty("project.root"));

    public record Result(int status, String out, String err) {
        /** Fails the test, showing what the command said, if it ended otherwise. */
        public Result expect(int expected) {
            assertThat(status).as("exit status after:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        public JsonNode json() {
            try {
                return new ObjectMapper().readTree(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Cli() {}

    /** A {@code load} into a folder runs the real processors and store, but starts no engine. */
    public static Result run(Object... arguments) {
        return runWith((flow, folder) -> new RunnerEngine(flow), arguments);
    }

    /** A {@code load} starts NiFi's engine on the packaged NARs, so only an IT can call this. */
    public static Result runOnEngine(Object... arguments) {
        return runWith(Main::startEngine, arguments);
    }

    private static Result runWith(Engine.Starter engines, Object[] arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                engines, out, err, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }

    public static Path exampleManifest(String example) {
        return ROOT.resolve("examples").resolve(example).resolve("manifest.yaml");
    }

    /** A path in the folder of public data and cases beside the project. Skips the test if that is not there. */
    public static Path shared(String path) {
        Path shared = ROOT.resolveSibling("shared").resolve(path);
        assumeTrue(Files.exists(shared), () -> shared + " is not there");
        return shared;
    }
}
