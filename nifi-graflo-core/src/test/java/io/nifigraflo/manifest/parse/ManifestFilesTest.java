package io.nifigraflo.manifest.parse;

class ManifestFilesTest {

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("io.nifigraflo.manifest.parse.Samples#files")
    void everyExampleAndCaseIsValid(Path file) throws Exception {
        try (InputStream in = Files.newInputStream(file)) {
            assertThat(Manifests.read(in).resources()).isNotEmpty();
        }
    }
}
