package io.nifigraflo.manifest.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.manifest.Manifests;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestFilesTest {

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("io.nifigraflo.manifest.parse.Samples#files")
    void everyExampleAndCaseIsValid(Path file) throws Exception {
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(Manifests.read(in).resources()).isNotEmpty();
        }
    }
}
