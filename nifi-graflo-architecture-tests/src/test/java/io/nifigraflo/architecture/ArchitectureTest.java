package io.nifigraflo.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the main code of all modules to the {@link Rules}. */
class ArchitectureTest {
    /** From the bottom up. A package may use its own layer and those before it. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("graph", "store"), // the store API
            List.of("text", "fault", "flowfile", "json", "value", "yaml"), // values, and what is wrong with them
            List.of("read..", "function"), // records from files
            List.of("manifest", "schema"), // the language
            List.of("keys", "record", "mirror.row", "mirror.debezium"), // graph records
            List.of("claim", "ledger"), // who wins, and what the ledger remembers
            List.of("write", "mirror.write", "evolve"), // the write engine
            List.of("manifest.parse..", "mapping..", "put"), // reading a manifest, mapping records, making batches
            List.of("sql"), // a database's tables
            List.of("inspect", "rehearsal"), // asking about a graph without changing it
            List.of("processors.."),
            List.of("store.*.."), // the stores
            List.of("cli.."),
            List.of("templates", "bench", "server", "contract..", "testkit..")); // never shipped

    private static final Path ROOT = Path.of(System.getProperty("project.root"));
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.nifigraflo");
    private static final Rules RULES = new Rules("io.nifigraflo");

    @Test
    void everyModuleIsSeen() throws IOException {
        assertThat(ALL.stream().map(JavaClass::getName).collect(Collectors.toSet()))
                .as("a new module must be a dependency in this module's pom.xml")
                .containsAll(mainClassesIn(ROOT));
    }

    @Test
    void packagesHaveNoCycles() {
        RULES.noCycles().check(ALL);
    }

    @Test
    void noPackageUsesALayerAboveItsOwn() {
        RULES.layered(LAYERS).check(ALL);
    }

    @Test
    void theCoreDoesNotUseNifi() throws IOException {
        Rules.noNifiIn(mainClassesIn(ROOT.resolve("nifi-graflo-core"))).check(ALL);
    }

    @Test
    void theCoreNamesNoDatabase() throws IOException {
        List<Path> files = javaFilesIn(ROOT.resolve("nifi-graflo-core"));

        assertThat(files).isNotEmpty();
        for (Path file : files) {
            assertThat(Rules.linesThatNameADatabase(Files.readString(file)))
                    .as("%s", file)
                    .isEmpty();
        }
    }

    private static List<String> mainClassesIn(Path folder) throws IOException {
        return javaFilesIn(folder).stream()
                .map(Path::toString)
                .filter(file -> file.contains("/src/main/java/") && !file.endsWith("package-info.java"))
                .map(file -> file.replaceAll(".*/src/main/java/|\\.java$", "").replace('/', '.'))
                .toList();
    }

    private static List<Path> javaFilesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }
}
