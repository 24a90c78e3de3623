package io.nifigraflo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked elsewhere. */
class DistributionIT {
    private static Path home;

    @BeforeAll
    static void unpack(@TempDir Path parent) throws Exception {
        String name = "nifi-graflo-" + System.getProperty("project.version");
        Path archive = Path.of("target", name + ".tar.gz").toAbsolutePath();
        Path folder = Files.createDirectory(parent.resolve("with space"));
        Process tar = new ProcessBuilder("tar", "xzf", archive.toString(), "-C", folder.toString()).start();
        assertThat(tar.waitFor()).isZero();
        home = folder.resolve(name);
    }

    @Test
    void twoFirstRunsAtOnceLoadWithoutMavenThroughALinkInTheCLocale(@TempDir Path folder) throws Exception {
        Path tools = Files.createDirectory(folder.resolve("tools"));
        Files.createSymbolicLink(tools.resolve("mvn"), Path.of("/usr/bin/false"));
        Path link = Files.createSymbolicLink(tools.resolve("graflo"), home.resolve("bin/nifi-graflo"));
        Map<String, String> environment = Map.of("PATH", tools + ":/usr/bin:/bin", "LC_ALL", "C");
        Path manifest = home.resolve("examples/objects-and-relations/manifest.yaml");

        Launch first = Launch.startScript(link, folder, environment, "load", manifest);
        Launch second = Launch.startScript(link, folder, environment, "load", manifest, "--to", "other");

        for (Cli.Result load : List.of(first.finish(), second.finish())) {
            assertThat(load.expect(0).out()).containsPattern("Vertices +9 +9").containsPattern("Edges +11 +11");
            assertThat(load.err()).isEmpty();
        }
        // The shell makes the argument, which this test's own locale might not be able to pass.
        String query = "\"$0\" query graph \"$(printf 'RETURN size(\"\\346\\265\\231\") AS n, \"\\303\\251\" AS t')\"";
        assertThat(Launch.startScript(Path.of("/bin/sh"), folder, environment, "-c", query, link)
                        .finish()
                        .expect(0)
                        .out())
                .contains("1  é");
    }

    @Test
    void holdsOurNarsAndTemplatesAndNoTestFixture() {
        assertThat(home.resolve("nars").toFile().list()).hasSize(4).allMatch(name -> name.startsWith("nifi-graflo-"));
        assertThat(home.resolve("templates").toFile().list())
                .containsExactlyInAnyOrder(
                        Cli.ROOT.resolve("templates").toFile().list());
        assertThat(home.toFile().list()).contains("LICENSE", "NOTICE", "THIRD-PARTY.md");
        assertThat(home.resolve("lib").toFile().list())
                .noneMatch(name -> name.matches(".*(testkit|junit|mock|standard-nar|standard-processors).*"));
    }

    @Test
    void everyBundledLibraryHasItsNotice() throws IOException {
        List<String> patterns = Pattern.compile("`([\\w.*-]+)`")
                .matcher(Files.readString(home.resolve("THIRD-PARTY.md")))
                .results()
                .map((MatchResult name) -> name.group(1).replace("*", ".*") + "(-\\d.*)?\\.[jn]ar")
                .toList();
        List<String> bundled =
                new ArrayList<>(List.of(home.resolve("lib").toFile().list()));
        try (Stream<Path> nars = Files.list(home.resolve("nars"))) {
            for (Path nar : nars.toList()) {
                try (ZipFile zip = new ZipFile(nar.toFile())) {
                    zip.stream()
                            .map(entry -> Path.of(entry.getName()).getFileName().toString())
                            .filter(name -> name.endsWith(".jar"))
                            .forEach(bundled::add);
                }
            }
        }

        assertThat(bundled)
                .filteredOn(name -> patterns.stream().noneMatch(name::matches))
                .isEmpty();
    }
}
