package io.nifigraflo.store.embedded;

import static io.nifigraflo.contract.SampleGraph.SCHEMA;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.arcadedb.utility.FileUtils;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fills a real disk, so it needs a small one of its own: see docs/embedded.md. */
@EnabledIfEnvironmentVariable(named = "SMALL_DISK", matches = ".+")
class FullDiskTest {
    private static final List<Vertex> PEOPLE = people(30_000);
    private static final List<Edge> EDGES =
            PEOPLE.stream().map(one -> edge(one, "knows", PEOPLE.getFirst())).toList();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFullDiskIsAnOutageAfterWhichTheGraphIsWhole(boolean syncToDisk) throws Exception {
        Path disk = Path.of(System.getenv("SMALL_DISK"));
        assertThat(Files.getFileStore(disk).getTotalSpace())
                .as("the size of SMALL_DISK")
                .isLessThan(256L << 20);
        Path root = Files.createTempDirectory(disk, "full");
        Path folder = root.resolve("graph");
        try {
            try (EmbeddedDatabase database = new EmbeddedDatabase(folder, syncToDisk)) {
                GraphStore store = database.open(SCHEMA);
                store.writeVertices(PEOPLE, UPDATE);
                long room = Files.getFileStore(disk).getUsableSpace();
                Path filler = Files.write(root.resolve("filler"), new byte[Math.toIntExact(room - (3 << 20))]);

                assertThatExceptionOfType(StoreException.class)
                        .isThrownBy(() -> store.writeEdges(EDGES, UPDATE))
                        .withMessageStartingWith("The disk that holds " + folder + " is full")
                        .matches(failure -> failure.kind() == StoreException.Kind.UNAVAILABLE);
                Files.delete(filler);

                assertThat(store.writeEdges(EDGES, UPDATE)).isEmpty();
            }
            assertThat(ReadBack.vertices(folder, "person")).hasSameSizeAs(PEOPLE);
            assertThat(ReadBack.edges(folder)).hasSameSizeAs(EDGES);
        } finally {
            FileUtils.deleteRecursively(root.toFile());
        }
    }
}
