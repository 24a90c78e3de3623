package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** In a type that is nested in itself, what a vertex encloses is its own. */
class NestingTest {
    private static final String TYPES = """
            {name: part, identity: [id], properties: [note], filters: [['!=', scrap, id]]},
            {name: material, identity: [m]}, {name: maker, identity: [by]}""";
    private static final String MADE_OF = "{source: part, target: material, relation: of}";
    private static final String LEVEL = "{vertex: part}, {key: ms, pipeline: [{vertex: material}]}";
    private static final String CART = """
            {'id':'cart','ms':[{'m':'oak'}],'parts':[\
            {'id':'wheel','ms':[{'m':'iron'}],'parts':[{'id':'hub','ms':[{'m':'brass'}]}]},{'id':'rope'}]}""";

    /** The level three deep, and then the steps at the top. */
    private static ResourceMapping tree(String edges, String level, String top) {
        return Mapped.resource(
                TYPES,
                edges,
                "pipeline: [%1$s, {key: parts, pipeline: [%1$s, {key: parts, pipeline: [%1$s]}]}, %2$s]"
                        .formatted(level, top));
    }

    @Test
    void aVertexIsJoinedToTheNearestThatEnclosesIt() {
        for (ResourceMapping resource : List.of(tree(MADE_OF, LEVEL, ""), tree("", LEVEL, MADE_OF))) {
            assertThat(Mapped.json(resource, CART).edges)
                    .containsExactlyInAnyOrder("cart of oak", "wheel of iron", "hub of brass");
        }
        assertThat(Mapped.json(tree("", LEVEL, "{from: material, to: part, relation: in}"), CART).edges)
                .containsExactlyInAnyOrder("oak in cart", "iron in wheel", "brass in hub");
    }

    @Test
    void aVertexInTheSameObjectBelongsToThatObjectAlone() {
        ResourceMapping resource = tree(MADE_OF, "{vertex: part}, {vertex: material}", "");
        assertThat(Mapped.json(resource, "{'id':1,'m':'a','parts':[{'id':2,'m':'b'},{'id':3}]}").edges)
                .containsExactlyInAnyOrder("1 of a", "2 of b");
    }

    @Test
    void anEdgeWithinTheTypeJoinsEachToThoseDirectlyBelow() {
        assertThat(Mapped.json(tree("{source: part, target: part, relation: has}", LEVEL, ""), CART).edges)
                .containsExactlyInAnyOrder("cart has wheel", "cart has rope", "wheel has hub");
    }

    @Test
    void whatAFilteredOrNamelessVertexEnclosesDoesNotPassToTheOneAbove() {
        ResourceMapping resource = tree(MADE_OF + ", {source: part, target: part, relation: has}", LEVEL, "");
        String record = "{'id':'cart','ms':[{'m':'oak'}],'parts':[{%s,'ms':[{'m':'iron'}],'parts':[{'id':'hub'}]}]}";
        for (String inner : List.of("'id':'scrap'", "'note':'no id'")) {
            assertThat(Mapped.json(resource, record.formatted(inner)).edges).containsExactly("cart of oak");
        }
    }

    @Test
    void aVertexThatNoneEnclosesIsJoinedToAll() {
        ResourceMapping resource = Mapped.resource(TYPES, MADE_OF, """
                pipeline: [{vertex: material}, {key: top, pipeline: [{vertex: part}, {key: parts, pipeline: [{vertex: part}]}]}]""");
        assertThat(Mapped.json(resource, "{'m':'oak','top':{'id':1,'parts':[{'id':2}]}}").edges)
                .containsExactlyInAnyOrder("1 of oak", "2 of oak");
    }

    @Test
    void matchChoosesTheVerticesThatCount() {
        ResourceMapping resource = tree("", LEVEL, "{from: part, to: material, relation: of, match_source: parts}");
        assertThat(Mapped.json(resource, "{'id':1,'ms':[{'m':'oak'}],'parts':[{'id':2},{'id':3}]}").edges)
                .containsExactly("2 of oak", "3 of oak");
    }

    @Test
    void aWeightComesFromTheEnclosingVertexAlone() {
        ResourceMapping resource = tree("", LEVEL, """
                {vertex: maker}, {from: maker, to: material, relation: buys, vertex_weights: [{name: part}]}""");
        assertThat(Mapped.json(resource, "{'by':'x','id':1,'ms':[{'m':'oak'}],'parts':[{'id':2}]}").edges)
                .containsExactly("x buys oak {'part.id':1}");
    }

    @Test
    void anEdgeToAPartTakesThatPartsFieldNotItsParents() {
        ResourceMapping resource = tree("{source: part, target: part, relation: has, properties: [n]}", LEVEL, "");
        assertThat(Mapped.json(resource, "{'id':1,'parts':[{'id':2,'n':4,'parts':[{'id':3,'n':8},{'id':4,'n':null}]}]}")
                        .edges)
                .containsExactlyInAnyOrder("1 has 2 {'n':4}", "2 has 3 {'n':8}", "2 has 4");
    }
}
