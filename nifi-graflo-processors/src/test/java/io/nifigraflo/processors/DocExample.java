package io.nifigraflo.processors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An example on a page of the manual. The word after a fenced block's language says what the block is:
 *
 * <ul>
 *   <li>{@code yaml manifest} is a whole manifest. {@code yaml excerpt} has only {@code vertices}, {@code edges} and
 *       the keys of one resource. Either holds until the next.
 *   <li>{@code csv loans.csv}, or any other name with a dot, is a file.
 *   <li>{@code text graph} ends an example. It is what the files since the last such block give in an empty store, or
 *       the same files again if there are none. An indented line continues the one before it.
 * </ul>
 */
record DocExample(String place, String manifest, List<DataFile> files, List<String> graph) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```\\w+ (\\S+)\\n(.*?)^```$");

    private static final String AROUND_AN_EXCERPT = """
            schema:
              metadata: {name: example}
              graph:
                vertex_config:
            %s
                edge_config:
            %s
            ingestion_model:
              resources:
                - name: example
            %s""";

    record DataFile(String name, String content) {}

    static List<DocExample> on(Path page) throws IOException {
        String text = Files.readString(page);
        List<DocExample> examples = new ArrayList<>();
        List<DataFile> files = new ArrayList<>();
        String manifest = "";
        for (MatchResult block : BLOCK.matcher(text).results().toList()) {
            String content = block.group(2);
            switch (block.group(1)) {
                case "manifest" -> manifest = content;
                case "excerpt" -> manifest = completed(content);
                case "graph" -> {
                    long line = text.substring(0, block.start()).lines().count() + 1;
                    examples.add(new DocExample(
                            page.getFileName() + ":" + line,
                            manifest,
                            files.isEmpty() ? examples.getLast().files() : List.copyOf(files),
                            content.replaceAll("\n +", " ").lines().toList()));
                    files.clear();
                }
                default -> files.add(new DataFile(block.group(1), content));
            }
        }
        if (!files.isEmpty()) {
            throw new IllegalStateException(page + " shows no graph for " + files);
        }
        return examples;
    }

    private static String completed(String excerpt) {
        Map<String, String> parts = Pattern.compile("(?m)^(?=\\w)")
                .splitAsStream(excerpt)
                .collect(Collectors.groupingBy(
                        part -> part.matches("(?s)(vertices|edges):.*") ? part.substring(0, part.indexOf(':')) : "",
                        Collectors.mapping(part -> part.indent(6), Collectors.joining())));
        return AROUND_AN_EXCERPT.formatted(
                parts.get("vertices"), parts.getOrDefault("edges", "edges: []".indent(6)), parts.get(""));
    }

    @Override
    public String toString() {
        return place;
    }
}
