package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Where an edge takes a value from when its ends, or several places, have one of that name. */
class EdgePropertyTest {
    private static final String TYPES = """
            {name: buyer, identity: [b]}, {name: product, identity: [p], properties: [{name: price, type: INT}]}""";
    private static final String BOUGHT = "{source: buyer, target: product, relation: bought, properties: [price]}";

    private static ResourceMapping steps(String steps) {
        return Mapped.resource(TYPES, BOUGHT, "pipeline: [" + steps + "]");
    }

    @Test
    void aColumnOfThatNameIsTheEdgesEvenWhenEmpty() {
        String ends = "{vertex: buyer, role: who}, {vertex: product, role: what, from: {price: list}}";
        for (String edge : List.of(
                "",
                "{from: buyer, to: product}",
                "{source_role: who, target_role: what}",
                "{edge: {links: [{source_role: who, target: product}]}}")) {
            ResourceMapping resource = steps(ends + ", " + edge);
            assertThat(Mapped.csv(resource, "b,p,list,PRICE", "1,A,10,7", "2,A,10,").edges)
                    .containsExactly("1 bought A {'price':'7'}", "2 bought A");
            assertThat(Mapped.json(resource, "{'b':2,'p':'A','list':10,'price':null}").edges)
                    .containsExactly("2 bought A");
            assertThat(Mapped.csv(resource, "b,p,list", "1,A,10").edges).containsExactly("1 bought A {'price':10}");
        }
    }

    @Test
    void aColumnThatAnEndReadsTooKeepsTheEndsType() {
        assertThat(Mapped.csv(steps("{vertex: buyer}, {vertex: product}"), "b,p,price", "1,A,07").edges)
                .containsExactly("1 bought A {'price':7}");
    }

    @Test
    void theLineBetweenTheEndsComesBeforeTheProductsOwnField() {
        ResourceMapping resource =
                steps("{vertex: buyer}, {key: l, pipeline: [{key: it, pipeline: [{vertex: product}]}]}");
        String record = "{'b':1,'l':[{'price':7,'it':{'p':'A','price':10}},{'it':{'p':'B','price':20}}]}";
        assertThat(Mapped.json(resource, record).edges)
                .containsExactly("1 bought A {'price':7}", "1 bought B {'price':20}");
    }

    @Test
    void differentValuesAtBothEndsPlacesAreRefusedUntilOneIsRenamed() {
        String steps = "{vertex: buyer}, {key: l, pipeline: [{vertex: product}, %s]}, {from: buyer, to: product, %s}";
        ResourceMapping unclear = steps(steps.formatted("", "properties: [n]"));
        String record = "{'b':1,'n':5,'l':[{'p':'A','n':2},{'p':'B','n':3}]}";
        assertThatThrownBy(() -> Mapped.json(unclear, record)).hasMessageContainingAll("\"n\"", "properties_from");
        assertThat(Mapped.json(unclear, "{'b':1,'n':5,'l':[{'p':'A'}]}").edges).containsExactly("1 bought A {'n':5}");
        assertThat(Mapped.json(steps(steps.formatted("{rename: {n: each}}", "properties_from: {n: each}")), record)
                        .edges)
                .containsExactly("1 bought A {'n':2}", "1 bought B {'n':3}");
    }
}
