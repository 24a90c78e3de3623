package io.nifigraflo.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentVerticesTest {
    @Test
    void itMayForgetButNeverGivesAnOlderNumberOrAnotherVertexs() {
        RecentVertices recent = new RecentVertices(1 << 16);
        Map<VertexId, Long> truth = new HashMap<>();
        Random random = new Random(1);
        int remembered = 0;
        for (long number = 1; number <= 100_000; number++) {
            // "Aa" and "BB" have one hash code.
            VertexId id = new VertexId(
                    random.nextBoolean() ? "Aa" : "BB", (random.nextBoolean() ? "Aa" : "BB") + random.nextInt(2000));

            long before = recent.put(id.type(), id.key(), number);

            assertThat(before == RecentVertices.UNKNOWN || before == truth.get(id))
                    .isTrue();
            assertThat(recent.get(id.type(), id.key())).isEqualTo(number);
            remembered += before == RecentVertices.UNKNOWN ? 0 : 1;
            truth.put(id, number);
        }

        assertThat(remembered).as("with room for half the vertices").isBetween(10_000, 60_000);
    }

    @Test
    void growingForgetsHardlyAny() {
        RecentVertices recent = new RecentVertices(8 << 20);
        IntStream.range(0, 10_000).forEach(i -> recent.put("person", "p" + i, i + 1));

        assertThat(IntStream.range(0, 10_000).filter(i -> recent.get("person", "p" + i) == i + 1))
                .hasSizeGreaterThan(9500);
    }
}
