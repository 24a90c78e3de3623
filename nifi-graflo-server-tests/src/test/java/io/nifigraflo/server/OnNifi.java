package io.nifigraflo.server;

import static org.junit.jupiter.api.extension.ExtensionContext.Namespace.GLOBAL;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests that share one real NiFi server, and run on it at the same time. One that stops the server, or needs it for
 * itself, belongs in {@link OwnServerIT}.
 */
abstract class OnNifi extends Workplace {
    @RegisterExtension
    final BeforeEachCallback enter = context -> {
        Shared shared = context.getRoot()
                .getStore(GLOBAL)
                .getOrComputeIfAbsent(Shared.class, key -> Shared.start(), Shared.class);
        open(shared.nifi(), shared.home());
    };

    /** JUnit closes it after the last test. */
    private record Shared(NifiServer nifi, Path home) implements AutoCloseable {
        static Shared start() {
            try {
                Path home = Files.createTempDirectory("nifi");
                return new Shared(new NifiServer(home), home);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            nifi.kill();
            try (Stream<Path> paths = Files.walk(home)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    @AfterEach
    @Override
    void leave() {
        super.leave();
    }
}
