package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each graph in the manual is what the real processors put into the embedded store. See {@link DocExample}. */
class DocExamplesTest {
    private static final Path DOCS = Path.of(System.getProperty("project.root"), "docs");

    static List<DocExample> examples() throws IOException {
        List<DocExample> examples = new ArrayList<>();
        try (Stream<Path> pages = Files.list(DOCS)) {
            for (Path page : pages.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                examples.addAll(DocExample.on(page));
            }
        }
        return examples;
    }

    @Test
    void everyStepOfTheTutorialIsRun() throws IOException {
        Path tutorial = DOCS.resolve("tutorial.md");
        List<String> steps = Stream.of(Files.readString(tutorial).split("(?m)^## ", -1))
                .filter(section -> Character.isDigit(section.charAt(0)))
                .toList();

        assertThat(steps).isNotEmpty().allSatisfy(step -> assertThat(step).contains("```text graph"));
        assertThat(DocExample.on(tutorial)).hasSizeGreaterThanOrEqualTo(steps.size());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void givesTheGraphThatItShows(DocExample example) {
        List<String> result = new ArrayList<>();
        try (Database database = Database.Kind.EMBEDDED.create()) {
            Stage build = Stage.edges(example.manifest());
            Stage put = database.put(example.manifest());
            List<MockFlowFile> waiting = new ArrayList<>();
            boolean written = false;
            for (DocExample.DataFile file : example.files()) {
                build.feed(file.name(), file.content()).run();
                result.addAll(faults(build, "unmatched"));
                result.addAll(faults(build, "rejected"));
                build.out("failure").forEach(failed -> result.add("failure: " + build.reason("failure")));
                put.feed(build.out("entity", "relationship")).run();
                result.addAll(refusals(put));
                waiting.addAll(put.out("retry"));
                written |= !put.out("success").isEmpty();
            }
            put.set("Wait Time", "0 sec").feed(waiting).run();
            result.addAll(refusals(put));
            assertThat(put.out("retry")).isEmpty();
            if (written) {
                database.graph().forEach(line -> result.add(asInTheManual(line)));
            }
        }

        assertThat(result).as(example.place()).containsExactlyInAnyOrderElementsOf(example.graph());
    }

    private static List<String> refusals(Stage put) {
        assertThat(put.out("failure")).isEmpty();
        return put.values("rejected", "_reason").stream()
                .map(reason -> "refused: " + reason)
                .toList();
    }

    private static List<String> faults(Stage mapper, String relationship) {
        List<Object> numbers = mapper.values(relationship, "_record");
        List<Object> reasons = mapper.values(relationship, "_reason");
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i++) {
            lines.add(relationship + " record " + numbers.get(i) + ": " + reasons.get(i));
        }
        return lines;
    }

    /** {@code person {'age':7,'id':'1'}} becomes {@code person {age: 7, id: "1"}}. */
    private static String asInTheManual(String line) {
        return line.replaceAll(",('[^']*':)", ", $1")
                .replaceAll("'([^']*)':", "$1: ")
                .replace('\'', '"')
                .replace(" {}", "");
    }
}
