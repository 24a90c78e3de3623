package io.nifigraflo.cli.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.manifest.Manifest;
import io.nifigraflo.manifest.ManifestException;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.parse.Manifests;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestWriterTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "null",
                "~",
                "NO",
                "007",
                "<<",
                "- a",
                "a: b",
                "a #b",
                "it's",
                "\"a\"",
                "*a",
                "!a",
                "{a}",
                "a,b",
                "a\\b",
                "a:",
                "a\nb",
                "a\r\nb",
                "a\tb",
                "a\u0085b",
                "a\u2028b",
                "a\u001bb",
                "a\u007fb",
                "a\ufeffb",
                "a\uffffb",
                "浙🐝",
                "---"
            })
    void awkwardTextComesBackAsItWent(String text) throws ManifestException {
        ManifestWriter writer = new ManifestWriter(text, List.of(text));
        writer.vertexType(text, text, List.of(new Property(text, null)));
        writer.edgeType(text, text, text, List.of(), null);
        writer.remarkOnEdgeType(text);
        writer.connector(resource(writer, text), text, ManifestWriter.regexOfOnly(text), Map.of());

        Manifest manifest = Manifests.parse(writer.finish(StorageNames.UNDERSCORED));

        assertThat(manifest.schema().vertices().getFirst().name()).isEqualTo(text);
        assertThat(manifest.schema().edges().getFirst().relation()).isEqualTo(text);
        assertThat(manifest.resourcesFor(text)).hasSize(1);
    }

    @Test
    void aCommentedConnectorWorksOnceItsMarksAreSpaces() throws ManifestException {
        ManifestWriter writer = new ManifestWriter("g", List.of());
        writer.vertexType("ship", "id", List.of(new Property("id", null)));
        writer.connector(resource(writer, "ship"), ".", "csv", Map.of("header", true));
        writer.commentOutConnector();
        String text = writer.finish(StorageNames.UNDERSCORED);

        assertThat(Manifests.parse(text).bindings()).isEmpty();
        assertThat(Manifests.parse(text.replace('#', ' ')).resourcesFor("a.csv"))
                .containsExactly("ship");
    }

    private static ManifestWriter.Resource resource(ManifestWriter writer, String type) {
        ManifestWriter.Resource resource = writer.resource(type);
        resource.keys().under("pipeline").item("vertex", type);
        return resource;
    }
}
