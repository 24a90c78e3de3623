package io.nifigraflo.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Starts further JVMs, which take the class path from the environment. */
final class Jvms {
    static final String USUAL_HEAP = "2g";
    static final String SMALL_HEAP = "256m";

    private Jvms() {}

    static List<String> heap(String size) {
        return List.of("-Xms" + size, "-Xmx" + size);
    }

    static List<String> userOptions() {
        return Pattern.compile("\\s+")
                .splitAsStream(System.getenv().getOrDefault("JAVA_OPTS", ""))
                .filter(option -> !option.isEmpty())
                .toList();
    }

    /** With this JVM's options, and then the given ones. */
    static ProcessBuilder likeThis(List<String> options, Class<?> main, List<String> arguments) {
        List<String> all = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        all.addAll(options);
        return with(all, main, arguments);
    }

    static ProcessBuilder with(List<String> options, Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.add(main.getName());
        command.addAll(arguments);
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
