package io.nifigraflo.record;

import static io.nifigraflo.contract.SampleGraph.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.manifest.OnAmbiguous;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepeatsTest {
    private final Repeats repeats = new Repeats();

    private boolean isRepeat(String type, Fields properties) {
        return repeats.isRepeat(new VertexRecord(new Vertex(type, "1", properties), false));
    }

    @Test
    void onlyTheVeryValuesThatCameLastAreARepeat() {
        List<Fields> versions = List.of(
                fields("a", "1", "b", null),
                fields("a", 1L, "b", null),
                fields("a", 1.0, "b", null),
                fields("a", List.of(1L), "b", null),
                fields("a", null, "b", "1"),
                fields("a", null, "c", "1"),
                fields("a", "xy", "b", "z"),
                fields("a", "x", "b", "yz"),
                fields("Aa", "1"),
                fields("BB", "1"));

        for (Fields earlier : versions) {
            for (Fields later : versions) {
                isRepeat("person", earlier);
                assertThat(isRepeat("person", later))
                        .as("%s, then %s", earlier, later)
                        .isEqualTo(earlier.equals(later));
            }
        }
        assertThat(isRepeat("city", versions.getLast())).isFalse();
    }

    @Test
    void valuesThatAreWrittenByFindMayHaveComeInBetween() {
        isRepeat("person", fields("age", 7L));

        repeats.isRepeat(VertexRecord.toBeFound(
                new End.Lookup(List.of("person"), fields("email", "a@example.org"), OnAmbiguous.ALL),
                fields("age", 8L)));

        assertThat(isRepeat("person", fields("age", 7L))).isFalse();
    }
}
