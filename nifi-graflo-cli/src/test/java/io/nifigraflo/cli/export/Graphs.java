package io.nifigraflo.cli.export;

import io.nifigraflo.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small graphs, loaded by the real command. */
public final class Graphs {

    private Graphs() {}

    /** Loads one of the folders under {@code graphs/} in the test resources. */
    public static Path load(String name, Path scratch) {
        Path manifest = Cli.ROOT.resolve("nifi-graflo-cli/src/test/resources/graphs/" + name + "/manifest.yaml");
        Path graph = scratch.resolve(name);
        Cli.run("load", manifest, "--to", graph, "--rejects", scratch.resolve("rejects"))
                .expect(0);
        return graph;
    }

    /** Loads JSON Lines through the manifest's resource {@code rows}. */
    public static Path load(String manifest, String rows, Path scratch) throws IOException {
        Path graph = scratch.resolve("graph");
        Cli.run(
                        "load",
                        Files.writeString(scratch.resolve("manifest.yaml"), manifest),
                        "rows=" + Files.writeString(scratch.resolve("rows.jsonl"), rows),
                        "--to",
                        graph,
                        "--rejects",
                        scratch.resolve("rejects"))
                .expect(0);
        return graph;
    }
}
