package io.nifigraflo.contract.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.contract.MemoryStore;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Far more histories than a real store has time for. */
class RandomHistoriesTest {

    private static List<String> graph(MemoryStore store) {
        return MirrorLoad.lines(store.storedVertices(), store.storedEdges());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachGivesTheGraphOfAFreshLoad(boolean ofSnapshots) throws Exception {
        for (int seed = 0; seed < 100; seed++) {
            MemoryStore store = new MemoryStore(seed % 2 == 0);
            Replay replay = new Replay(seed, 10 + seed, ofSnapshots, store);

            if (seed % 10 == 0) {
                replay.writeThroughCrashes();
            } else {
                replay.write(seed % 10 == 2 ? 8 : 1, seed % 10 == 2 ? 2 : 1);
            }

            assertThat(graph(store)).as("seed %d", seed).isEqualTo(replay.expected());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soDoesOneThatCrashesAtAnyOneCall(boolean ofSnapshots) throws Exception {
        long calls = 0;
        for (boolean crashed = true; crashed; calls++) {
            MemoryStore store = new MemoryStore();
            Replay replay = new Replay(7, 24, ofSnapshots, store);

            crashed = replay.writeWithOneCrash(calls);

            assertThat(graph(store)).as("a crash after %d calls", calls).isEqualTo(replay.expected());
        }
        assertThat(calls).isGreaterThan(50);
    }
}
