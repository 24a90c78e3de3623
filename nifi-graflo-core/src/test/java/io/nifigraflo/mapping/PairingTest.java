package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairingTest {
    private static final String TYPES =
            "{name: a, identity: [a]}, {name: b, identity: [b]}, {name: c, properties: [n], identity: [c]}";
    private static final String A_TO_B = "{from: a, to: b, relation: x}";
    private static final String A_TO_A = "{from: a, to: a, relation: x}";

    private static String under(String key, String steps) {
        return "{key: " + key + ", pipeline: [" + steps + "]}";
    }

    private static Mapped map(String record, String... steps) {
        return Mapped.json(Mapped.resource(TYPES, "", "pipeline: [" + String.join(", ", steps) + "]"), record);
    }

    private static List<String> edges(String record, String... steps) {
        return map(record, steps).edges;
    }

    @Test
    void twoListsAreJoinedInFull() {
        assertThat(edges(
                        "{'p':[{'a':1},{'a':2}],'q':[{'b':3},{'b':4}]}",
                        under("p", "{vertex: a}"),
                        under("q", "{vertex: b}"),
                        A_TO_B))
                .containsExactly("1 x 3", "1 x 4", "2 x 3", "2 x 4");
    }

    @Test
    void subObjectsOfOneListAreJoinedItemByItem() {
        String steps = under("l", under("p", "{vertex: a}") + ", " + under("q", "{vertex: b}"));

        assertThat(edges("{'l':[{'p':{'a':1},'q':{'b':2}},{'p':{'a':3},'q':{'b':4}}]}", steps, A_TO_B))
                .containsExactly("1 x 2", "3 x 4");
        assertThat(edges("{'l':[{'p':{'a':1}},{'q':{'b':4}}]}", steps, A_TO_B)).isEmpty();
    }

    @Test
    void itemsThatHoldBothTypesStandForThemselvesAndOthersDoNot() {
        String steps = under("l", "{vertex: a}, {vertex: b}");

        assertThat(edges("{'l':[{'a':1,'b':2},{'a':3,'b':4},{'a':5}]}", steps, A_TO_B))
                .containsExactly("1 x 2", "3 x 4");
        assertThat(edges("{'l':[{'a':1},{'b':2},{'b':4}]}", steps, A_TO_B)).containsExactly("1 x 2", "1 x 4");
    }

    @Test
    void theShallowestOfOneTypeIsTheSourceWithinItsItem() {
        String tree = "{vertex: a}, " + under("kids", "{vertex: a}");

        assertThat(edges("{'a':1,'kids':[{'a':2},{'a':3}]}", tree, A_TO_A)).containsExactly("1 x 2", "1 x 3");
        assertThat(edges("{'l':[{'a':1,'kids':[{'a':2}]},{'a':3,'kids':[{'a':4}]}]}", under("l", tree), A_TO_A))
                .containsExactly("1 x 2", "3 x 4");
    }

    @Test
    void equalVerticesAtOnePlaceGiveNoLoop() {
        String steps = "{vertex: a}, {vertex: a, from: {a: other}}";

        assertThat(edges("{'a':1,'other':2}", steps, A_TO_A)).containsExactly("1 x 2");
        assertThat(edges("{'a':1,'other':1}", steps, A_TO_A)).isEmpty();
    }

    @Test
    void matchAndExcludePickByLocation() {
        String record = "{'a':1,'p':[{'a':2},{'a':3}],'q':{'a':4}}";
        String steps = "{vertex: a}, " + under("p", "{vertex: a}") + ", " + under("q", "{vertex: a}");
        String edge = "{from: a, to: a, relation: x, %s}";

        assertThat(edges(record, steps, edge.formatted("match_source: p, match_target: q")))
                .containsExactly("2 x 4", "3 x 4");
        assertThat(edges(record, steps, edge.formatted("match_target: q"))).containsExactly("1 x 4");
        assertThat(edges(record, steps, edge.formatted("exclude_target: q"))).containsExactly("1 x 2", "1 x 3");
        assertThat(edges(record, steps, edge.formatted("match_source: p, exclude_target: p")))
                .contains("2 x 1", "3 x 1");
    }

    @Test
    void weightsComeFromTheNearestVertexThatPassesTheFilter() {
        String record = "{'a':0,'l':[{'b':1,'c':'p','n':5},{'b':2,'c':'q','n':6}]}";
        String steps = "{vertex: a}, " + under("l", "{vertex: b}, {vertex: c}");
        String edge = "{from: a, to: b, relation: x, vertex_weights: [%s]}";

        assertThat(edges(record, steps, edge.formatted("{name: c, fields: [n]}, {name: b}")))
                .containsExactly("0 x 1 {'c@n':5,'b.b':1}", "0 x 2 {'c@n':6,'b.b':2}");
        assertThat(edges(record, steps, edge.formatted("{name: c, map: {n: m}, filter: {c: q}}")))
                .containsExactly("0 x 1 {'m':6}", "0 x 2 {'m':6}");
    }

    @Test
    void aRecordPastALimitIsRejected() {
        String steps = under("p", "{vertex: a}") + ", " + under("q", "{vertex: b}");

        assertThat(map("{'p':" + items("a", 400) + ",'q':" + items("b", 400) + "}", steps, A_TO_B)
                        .reasons())
                .containsExactly("The record has more than 100,000 edges, which is the limit");
        assertThat(map("{'p':" + items("a", 100_001) + "}", steps).reasons())
                .containsExactly("The record has more than 100,000 vertices, which is the limit");
    }

    private static String items(String field, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'" + field + "':" + i + "}")
                .collect(Collectors.joining(",", "[", "]"));
    }
}
