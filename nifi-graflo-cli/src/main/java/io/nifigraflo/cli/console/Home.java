package io.nifigraflo.cli.console;

import io.nifigraflo.cli.engine.Nars;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The installation: an unpacked distribution archive, or the same layout in a build's {@code target/home}. */
public record Home(Path folder) {

    public static Home current() {
        String folder = System.getProperty("nifi.graflo.home");
        if (folder == null) {
            throw new CommandException("start the command with bin/nifi-graflo, which sets nifi.graflo.home");
        }
        return new Home(Path.of(folder));
    }

    public Path template(String name) {
        return folder.resolve("templates").resolve(name + ".json");
    }

    public List<String> templateNames() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("templates"))) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.endsWith(".json"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .sorted()
                    .toList();
        }
    }

    /** Our NARs, and those of NiFi that they descend from. */
    public Nars nars() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("lib", "nars")) {
            try (DirectoryStream<Path> nars = Files.newDirectoryStream(folder.resolve(name), "*.nar")) {
                nars.forEach(files::add);
            }
        }
        return new Nars(files, folder.resolve("cache"));
    }
}
