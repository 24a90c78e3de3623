package io.nifigraflo.processors.folder;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveRejectsTest {
    private final TestRunner runner = TestRunners.newTestRunner(SaveRejects.class);

    @TempDir
    private Path folder;

    @BeforeEach
    void configure() {
        runner.setProperty(SaveRejects.FOLDER, folder.resolve("rejects").toString());
    }

    @Test
    void aFileThatFailedWholeIsSavedWithItsReason() throws IOException {
        List<Path> saved = save(Map.of("filename", "a.csv", "graflo.reason", "no column id"));

        assertThat(saved).hasSize(2);
        assertThat(saved.getFirst()).hasFileName("a.csv").hasContent("content");
        assertThat(saved.getLast()).hasFileName("a.csv.reason.txt").hasContent("no column id");
    }

    @Test
    void rejectedRecordsKeepTheirNameAndNeedNoReasonBesideThem() throws IOException {
        Map<String, String> attributes =
                Map.of("filename", "a.csv.rejected.jsonl", "graflo.format", "jsonl", "graflo.reason", "no id");
        save(attributes);

        assertThat(save(attributes)).hasSize(2).allMatch(file -> file.endsWith("a.csv.rejected.jsonl"));
    }

    @Test
    void graphRecordsGetNamesThatClashNeitherWithEachOtherNorWithTheirSource() throws IOException {
        Map<String, String> refused = Map.of("filename", "a.csv.refused.jsonl", "graflo.format", "jsonl");
        save(refused);
        save(refused);

        assertThat(save(Map.of("filename", "a.csv", "graph.kind", "edge", "mime.type", "application/x-ndjson")))
                .map(file -> file.getFileName().toString())
                .hasSize(3)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("a\\.csv\\.[0-9a-f]{8}\\.refused\\.jsonl"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../a.csv", "..", ""})
    void aNameNeverLeadsOutOfItsSubfolder(String name) throws IOException {
        assertThat(save(Map.of("filename", name)))
                .singleElement()
                .satisfies(file -> assertThat(file.getParent()).hasParent(folder.resolve("rejects")));
    }

    @Test
    void whatCannotBeSavedIsKept() throws IOException {
        Files.createFile(folder.resolve("rejects"));

        save(Map.of("filename", "a.csv"));

        runner.assertAllFlowFilesTransferred(SaveRejects.FAILURE, 1);
        runner.assertPenalizeCount(1);
    }

    private List<Path> save(Map<String, String> attributes) throws IOException {
        runner.enqueue("content", attributes);
        runner.run();
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
