package io.nifigraflo.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Our distribution, unpacked. */
final class Distribution {
    static final Path HOME = Path.of(System.getProperty("nifi.graflo.home"));

    private Distribution() {}

    static Path example(String name) {
        return HOME.resolve("examples").resolve(name);
    }

    static String manifest(String example) {
        return example(example).resolve("manifest.yaml").normalize().toString();
    }

    static String template(String name) throws IOException {
        return Files.readString(HOME.resolve("templates/" + name + ".json"));
    }

    /** What {@code nifi-graflo flow} prints. */
    static String flow(String template, Map<String, String> parameters, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("flow", template, "--name", template));
        arguments.addAll(List.of(options));
        parameters.forEach((name, value) -> arguments.addAll(List.of("--set", name + "=" + value)));
        return run(Map.of(), arguments);
    }

    /** Runs the command, which must succeed, and returns its standard output. */
    static String run(Map<String, String> environment, List<String> arguments) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(HOME.resolve("bin/nifi-graflo").toString());
        builder.command().addAll(arguments);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(out + err).isZero();
        return out;
    }
}
