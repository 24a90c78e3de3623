package io.nifigraflo.cli.load;

import io.nifigraflo.cli.Cli;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A folder with a small manifest, and the commands that the tests run in it. */
record Workspace(Path folder, Function<Object[], Cli.Result> command) {
    static final String MANIFEST = """
            schema:
              metadata: {name: friends}
              graph:
                vertex_config:
                  vertices:
                    - {name: person, identity: [id], properties: [id, name, {name: age, type: INT}]}
                edge_config:
                  edges:
                    - {source: person, target: person, relation: knows}
            ingestion_model:
              resources:
                - name: people
                  pipeline:
                    - vertex: person
                - name: links
                  pipeline:
                    - {vertex: person, role: a, from: {id: a}}
                    - {vertex: person, role: b, from: {id: b}}
                    - edge: {source_role: a, target_role: b, relation_field: relation}
            bindings:
              connectors:
                - {resource_name: people, sub_path: ., regex: '^people.*\\.csv$'}
                - {resource_name: links, sub_path: ., regex: '^links.*\\.csv$'}
            """;

    static Workspace in(Path folder) throws IOException {
        return create(folder, Cli::run);
    }

    static Workspace onEngine(Path folder) throws IOException {
        return create(folder, Cli::runOnEngine);
    }

    private static Workspace create(Path folder, Function<Object[], Cli.Result> command) throws IOException {
        Workspace workspace = new Workspace(folder, command);
        workspace.write("manifest.yaml", MANIFEST);
        return workspace;
    }

    Path manifest() {
        return folder.resolve("manifest.yaml");
    }

    Path graph() {
        return folder.resolve("graph");
    }

    Path rejects() {
        return folder.resolve("rejects");
    }

    Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    Path generate(String name, String header, int rows, IntFunction<String> row) throws IOException {
        Path file = folder.resolve(name);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write(header + "\n");
            for (int i = 0; i < rows; i++) {
                out.write(row.apply(i) + "\n");
            }
        }
        return file;
    }

    Cli.Result load(Object... more) {
        return loadTo(graph(), more);
    }

    Cli.Result loadTo(Object target, Object... more) {
        return command.apply(
                Stream.concat(Stream.of("load", manifest(), "--to", target, "--rejects", rejects()), Stream.of(more))
                        .toArray());
    }

    /** The column {@code x} of a query, as text. */
    List<String> ask(String cypher) {
        return Cli.run("query", graph(), cypher, "--json").expect(0).json().findValuesAsText("x");
    }
}
