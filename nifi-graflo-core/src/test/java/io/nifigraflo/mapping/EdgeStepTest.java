package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class EdgeStepTest {
    private static final String TYPES = """
            {name: a, properties: [id, name], identity: [id], secondary_identities: [{name: named, fields: [name]}]},
            {name: b, properties: [id, name], identity: [id]}""";
    private static final String ROUTERS = """
            {vertex_router: {type_field: st, role: s, from: {id: s, name: sname}}},
            {vertex_router: {type_field: tt, role: t, from: {id: t}, extraction_scope: mapped_only}}""";
    private static final String HEADER = "st,s,sname,rel,tt,t,w";

    private static ResourceMapping dynamic(String edges, String more) {
        return Mapped.resource(
                TYPES,
                edges,
                "pipeline: [" + ROUTERS + ", {edge: {source_role: s, target_role: t, relation_field: rel" + more
                        + "}}]");
    }

    @Test
    void anEndWithOnlyItsIdentityIsAReference() {
        Mapped mapped = Mapped.csv(dynamic("", ""), HEADER, "a,1,Ada,likes,b,2,");

        assertThat(mapped.vertices).containsExactly("a/1 {'id':'1','name':'Ada'}", "reference b/2 {'id':'2'}");
        assertThat(mapped.edges).containsExactly("1 likes 2");
    }

    @Test
    void relationsMatchLooselyAndUndeclaredOnesPass() {
        ResourceMapping resource = dynamic(
                "{source: a, target: b, relation: owns, properties: [{name: w, type: INT}]}",
                ", relation_map: {O: owns}");

        assertThat(Mapped.csv(resource, HEADER, "a,1,, OWNS ,b,2,5", "a,1,,o,b,2,", "a,1,,it's `x`,b,2,5").edges)
                .containsExactly("1 owns 2 {'w':5}", "1 owns 2", "1 it's `x` 2");
    }

    @Test
    void aRefusedOrNamelessEdgeIsUnmatchedAndItsVerticesStay() {
        ResourceMapping resource = dynamic("{source: a, target: b, relation: owns}", ", strict_edge_types: true");

        Mapped mapped = Mapped.csv(resource, HEADER, "b,1,,owns,a,2,", "a,3,,,b,4,");

        assertThat(mapped.edges).isEmpty();
        assertThat(mapped.vertices).hasSize(4);
        assertThat(mapped.reasons())
                .containsExactly(
                        "The record has the undeclared edge 'owns' from b to a, which strict_edge_types refuses",
                        "The record has two ends but no relation in 'rel'");
    }

    @Test
    void aBadEdgePropertyLeavesNothingOfTheRecord() {
        Mapped mapped = Mapped.csv(dynamic("", ", properties: [{name: w, type: INT}]"), HEADER, "a,1,Ada,x,b,2,heavy");

        assertThat(mapped.vertices).isEmpty();
        assertThat(mapped.run.rejected().count()).isEqualTo(1);
    }

    @Test
    void withoutIdentitiesEveryPropertyTellsEdgesApart() {
        String[] rows = {HEADER, "a,1,,x,b,2,5", "a,1,,x,b,2,6", "a,1,,x,b,2,5"};
        String edge = "{source: a, target: b, relation: x, properties: [w]%s}";

        assertThat(Mapped.csv(dynamic(edge.formatted(""), ""), rows).edgeKeys.stream()
                        .distinct())
                .hasSize(2);
        assertThat(Mapped.csv(dynamic(edge.formatted(", identities: [[source, target]]"), ""), rows).edgeKeys.stream()
                        .distinct())
                .hasSize(1);
    }

    @Test
    void onARoleStepTheRowsOwnIdIsTheEdges() {
        ResourceMapping resource = dynamic("", ", properties: [id], properties_from: {weight: w}");

        assertThat(Mapped.csv(resource, HEADER + ",id", "a,1,,x,b,2,5,e9").edges)
                .containsExactly("1 x 2 {'id':'e9','weight':'5'}");
    }

    @Test
    void aFixedEndBesideARoleTakesTheVertexWithoutOne() {
        ResourceMapping resource = Mapped.resource(
                TYPES, "{source: a, target: a, relation: up}, {source: a, target: a, relation: down}", """
                pipeline: [{vertex: a}, {vertex: a, role: p, from: {id: p}}, {vertex: a, role: c, from: {id: c}},
                  {edge: {links: [{from: a, target_role: p, relation: up}, {from: a, target_role: c, relation: down}]}}]""");

        assertThat(Mapped.csv(resource, "id,p,c", "2,1,3", ",1,3").edges).containsExactly("2 up 1", "2 down 3");
    }

    @Test
    void endsToLookUpCarryTheirFieldsAndAreNotEmitted() {
        ResourceMapping resource = Mapped.resource(TYPES, "", """
                pipeline: [{vertex: a, lookup_only: true, from: {name: who}, extraction_scope: mapped_only},
                  {vertex_router: {among: [a, b], role: t, from: {id: t}}},
                  {edge: {from: a, source_match: named, target_role: t, relation: x}}]""");

        Mapped mapped = Mapped.csv(resource, "who,t", "Ada,007");

        assertThat(mapped.vertices).isEmpty();
        assertThat(mapped.edges).containsExactly("[a] {'name':'Ada'} x [a, b] {'id':'007'}");
        assertThat(mapped.edgeKeys).containsOnlyNulls();
    }

    @Test
    void ofSeveralDeclaredRelationsNoneIsGuessed() {
        String edges = "{source: a, target: b, relation: owns}, {source: a, target: b, relation: rents}";
        String steps = "pipeline: [{vertex: a}, {vertex: b, from: {id: t}}, %s]";
        ResourceMapping inferred = Mapped.resource(TYPES, edges, steps.formatted(""));
        ResourceMapping unnamed = Mapped.resource(TYPES, edges, steps.formatted("{from: a, to: b}"));
        assertThatThrownBy(() -> Mapped.csv(inferred, "id,t", "1,2"))
                .hasMessageContainingAll("\"owns\" or \"rents\"", "infer_edge_only");
        assertThatThrownBy(() -> Mapped.csv(unnamed, "id,t", "1,2"))
                .hasMessageContainingAll("\"owns\" or \"rents\"", "relation_field");
        ResourceMapping both =
                Mapped.resource(TYPES, edges, "infer_edge_only: [{source: a, target: b}], " + steps.formatted(""));
        assertThat(Mapped.csv(both, "id,t", "1,2").edges).containsExactly("1 owns 2", "1 rents 2");
    }

    @Test
    void aStepWithoutARelationTakesThePairsOnlyOne() {
        ResourceMapping resource = Mapped.resource(
                TYPES,
                "{source: a, target: b, relation: owns}",
                "pipeline: [{vertex: a}, {vertex: b, from: {id: t}}, {from: a, to: b}]");

        assertThat(Mapped.csv(resource, "id,t", "1,2").edges).containsExactly("1 owns 2");
    }

    @Test
    void inferenceLeavesAnAddressedPairAloneInBothDirections() {
        ResourceMapping resource =
                dynamic("{source: a, target: b, relation: x}, {source: b, target: a, relation: back}", "");

        assertThat(Mapped.csv(resource, HEADER, "a,1,,y,b,2,").edges).containsExactly("1 y 2");
    }

    @Test
    void aLoneRouterBuildsNoEdges() {
        String edges = "{source: a, target: b}";

        assertThat(Mapped.resource(TYPES, edges, "pipeline: [{vertex_router: {type_field: k}}]")
                        .buildsEdges())
                .isFalse();
        assertThat(Mapped.resource(TYPES, edges, "pipeline: [" + ROUTERS + "]").buildsEdges())
                .isTrue();
    }
}
