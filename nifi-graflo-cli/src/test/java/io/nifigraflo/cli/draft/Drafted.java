package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.cli.Cli;
import io.nifigraflo.cli.console.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A draft, and the graph that it loads unedited. */
record Drafted(String manifest, JsonNode graph) {

    /** From files' names and contents in turn. In JSON, an apostrophe stands for a quote. */
    static Drafted of(Path folder, String... files) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (int i = 0; i < files.length; i += 2) {
            String text = files[i].contains(".json") ? files[i + 1].replace('\'', '"') : files[i + 1];
            paths.add(Files.writeString(folder.resolve(files[i]), text));
        }
        return of(folder, paths);
    }

    static Drafted of(Path folder, List<Path> files) throws IOException {
        Cli.Result draft = Cli.run(
                        Stream.concat(Stream.of("draft"), files.stream()).toArray())
                .expect(ExitStatus.OK);
        assertThat(graveWarnings(draft.err())).as(draft.out()).isEmpty();
        return load(folder, draft.out());
    }

    /** All but those about edges and types that were not found or may be wrong, which the tests see in the graph. */
    static List<String> graveWarnings(String err) {
        return err.lines()
                .filter(line -> !line.matches(
                        "warning: (No edge was found|These may be references|These lists|These give their rows).*"))
                .toList();
    }

    static Drafted load(Path folder, String manifest) throws IOException {
        Path file = Files.writeString(folder.resolve("manifest.yaml"), manifest);
        Cli.Result load =
                Cli.run("load", file, "--to", folder.resolve("graph"), "--rejects", folder.resolve("rejects"));
        assertThat(load.status()).as("%s%s%s", manifest, load.out(), load.err()).isZero();
        return new Drafted(
                manifest,
                Cli.run("export", folder.resolve("graph")).expect(ExitStatus.OK).json());
    }

    /** Each like {@code ship {id:1,name:Gull}}. */
    List<String> vertices() {
        return graph.path("vertices")
                .propertyStream()
                .flatMap(type -> type.getValue().valueStream().map(vertex -> type.getKey() + " " + plain(vertex)))
                .toList();
    }

    /** Each like {@code ship/1 -lies_in-> dock/2 {days:3}}. */
    List<String> edges() {
        return graph.path("edges")
                .valueStream()
                .map(edge -> end(edge, "source") + " -" + edge.path("relation").asText() + "-> " + end(edge, "target")
                        + (edge.path("properties").isEmpty() ? "" : " " + plain(edge.path("properties"))))
                .toList();
    }

    private static String end(JsonNode edge, String end) {
        return edge.path(end).asText() + "/"
                + edge.path(end + "_id").valueStream().map(JsonNode::asText).collect(Collectors.joining("+"));
    }

    private static String plain(JsonNode properties) {
        return properties
                .propertyStream()
                .map(entry -> entry.getKey() + ":" + entry.getValue().toString().replace("\"", ""))
                .sorted()
                .collect(Collectors.joining(",", "{", "}"));
    }
}
