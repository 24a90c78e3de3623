package io.nifigraflo.cli.templates;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TemplatesTest {
    private static final Path FOLDER = Path.of(System.getProperty("project.root"), "templates");

    static Stream<Named<Canvas>> templates() {
        return Templates.all().stream().map(canvas -> Named.of(canvas.name(), canvas));
    }

    @ParameterizedTest
    @MethodSource("templates")
    void theCommittedFileIsWhatTemplatesGenerates(Canvas canvas) throws IOException {
        Path file = FOLDER.resolve(canvas.name() + ".json");
        String generated = canvas.json().toPrettyString() + "\n";
        if (System.getProperty("templates.write") != null) {
            Files.writeString(file, generated);
        }

        assertThat(file).as("to regenerate it, test with -Dtemplates.write").hasContent(generated);
    }

    @ParameterizedTest
    @MethodSource("templates")
    void onlyFinishedWorkIsAutoTerminated(Canvas canvas) {
        List<String> terminated = canvas.json().findValues("autoTerminatedRelationships").stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .toList();

        assertThat(terminated).isSubsetOf("success", "original");
    }
}
