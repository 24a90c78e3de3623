package io.nifigraflo.put;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.store.StoreException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class WriteBehindTest {
    static Stream<Throwable> failures() {
        return Stream.of(
                new StoreException(StoreException.Kind.UNAVAILABLE, "down"),
                new IllegalStateException(),
                new OutOfMemoryError());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aFailureReachesTheTaskAsItIs(Throwable failure) {
        WriteBehind write = new WriteBehind(() -> {
            switch (failure) {
                case StoreException checked -> throw checked;
                case Error error -> throw error;
                default -> throw (RuntimeException) failure;
            }
        });

        assertThatThrownBy(write::await).isSameAs(failure);
    }

    @Test
    void anInterruptedTaskPassesThatOnAndWaitsForTheWriteToEnd() throws StoreException {
        AtomicBoolean ended = new AtomicBoolean();
        WriteBehind write = new WriteBehind(() -> {
            assertThatThrownBy(() -> new Semaphore(0).acquire()).isInstanceOf(InterruptedException.class);
            ended.set(true);
        });

        Thread.currentThread().interrupt();
        write.await();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ended).isTrue();
    }
}
