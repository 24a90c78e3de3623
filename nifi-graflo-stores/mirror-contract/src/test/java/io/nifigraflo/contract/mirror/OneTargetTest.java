package io.nifigraflo.contract.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Changes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OneTargetTest {
    private static final String HEADER = "a,b,relation,since ";

    private final Staff staff = new Staff("feed: snapshots");

    private List<String> edges() {
        return staff.graph().stream().filter(line -> line.contains("->")).toList();
    }

    @Test
    void theLaterTargetReplacesTheEarlierAndNoOtherEdge() throws Exception {
        staff.load("links", HEADER + "1,2,reports_to,May 1,2,mentors, 4,2,reports_to,");

        Changes changes = staff.load(
                        "links", HEADER + "1,3,reports_to, 1,4,reports_to,June 1,5,reports_to, 1,4,reports_to,July")
                .changes();

        assertThat(edges())
                .containsExactly("1 -mentors-> 2 {}", "1 -reports_to-> 4 {'since':'July'}", "4 -reports_to-> 2 {}");
        assertThat(changes.of(Changes.Kind.EDGES_REMOVED)).isEqualTo(Map.of("reports_to", 1L));
    }

    @Test
    void underExclusiveTheFirstStaysAndAnotherIsRejectedAlone() throws Exception {
        MirrorLoad.Written written = staff.load(
                "links", HEADER + "1,2,married_to, 1,3,married_to, 1,2,married_to, 1,4,married_to, 3,4,married_to,");

        assertThat(written.rejected())
                .hasSize(2)
                .allMatch(record -> record.contains("already has the target \\\"2\\\""));
        assertThat(edges()).containsExactly("1 -married_to-> 2 {}", "3 -married_to-> 4 {}");
    }
}
