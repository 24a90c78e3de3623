package io.nifigraflo.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A run of the packaged {@code bin/nifi-graflo}, in a process of its own. */
public record Launch(Process process, Path out, Path err) {
    public static final Path SCRIPT = Path.of(System.getProperty("nifi.graflo.home"), "bin/nifi-graflo");

    /** Starts it in the folder, whose subfolder {@code tmp} is its temporary folder. */
    public static Launch start(Path folder, Map<String, String> environment, Object... arguments) throws IOException {
        return startScript(SCRIPT, folder, environment, arguments);
    }

    public static Launch startScript(Path script, Path folder, Map<String, String> environment, Object... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(script.toString()));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        Path out = Files.createTempFile(folder, "out", ".log");
        Path err = Files.createTempFile(folder, "err", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Map<String, String> inherited = builder.environment();
        inherited.keySet().removeIf(name -> name.startsWith("ARANGODB_") || name.matches("_?(JDK_)?JAVA_.*OPT.*"));
        inherited.put("JAVA_HOME", System.getProperty("java.home"));
        inherited.put("TMPDIR", Files.createDirectories(folder.resolve("tmp")).toString());
        inherited.putAll(environment);
        return new Launch(builder.start(), out, err);
    }

    public Cli.Result finish() throws IOException, InterruptedException {
        try {
            return new Cli.Result(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }
}
