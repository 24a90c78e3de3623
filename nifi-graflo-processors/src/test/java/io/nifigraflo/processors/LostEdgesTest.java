package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** RouteVertexByType says so when it leaves edges out that nothing else builds. */
class LostEdgesTest {
    private final Stage route = Stage.vertices(Fleet.MANIFEST).feed("relations.csv", Fleet.RELATIONS);

    @Test
    void aBulletinCountsThem() {
        assertThat(route.run().bulletins())
                .singleElement()
                .asString()
                .contains("relations also gives edges (2 in", "BuildDynamicEdge");
    }

    @Test
    void notIfOriginalLeadsOn() {
        route.runner().addConnection("original");

        assertThat(route.run().bulletins()).isEmpty();
    }

    @Test
    void notIfTheUserHasSaidSo() {
        assertThat(route.set("Edges Built Elsewhere", "true").run().bulletins()).isEmpty();
    }
}
