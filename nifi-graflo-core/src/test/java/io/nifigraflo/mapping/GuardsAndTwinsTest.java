package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code when}, a router's limits, {@code relation_map_only} and {@code emit_inverse} give and leave out. */
class GuardsAndTwinsTest {
    private static final String TYPES = """
            {name: club, identity: [id], properties: [hue], secondary_identities: [{name: by_name, fields: [name]}]},
            {name: town, identity: [id]}""";

    @Test
    void aGuardedTransformRunsOnlyForItsTexts() {
        ResourceMapping resource = Mapped.resource(TYPES, "", """
                pipeline: [{when: {field: of.side, in: [home, 7]}, rename: {a: hue}},
                {when: {field: of.side, in: [away]}, rename: {b: hue}}, {vertex: club}]""");
        String record = "{'id':1,'a':'red','b':'tan','of':{'side':%s}}";
        assertThat(Mapped.json(resource, record.formatted("'home'"), record.formatted("'away'"), record.formatted("7"))
                        .vertices)
                .containsExactly("club/1 {'hue':'red','id':1}", "club/1 {'hue':'tan','id':1}", "club/1 {'id':1}");
    }

    @Test
    void aTableThatLacksTheGuardOfAnIdFails() {
        ResourceMapping resource = Mapped.resource(
                TYPES, "", "pipeline: [{when: {field: side, in: [home]}, rename: {a: id}}, {vertex: club}]");
        assertThatThrownBy(() -> Mapped.csv(resource, "a,hue", "1,red")).hasMessageContaining("side");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "type_map_only: true | club/1 town/3",
                "vertex_types: [club] | club/1 club/2",
                "vertex_types: [club], type_map_only: true | club/1"
            })
    void whatARoutersLimitsLeaveOutIsFiltered(String limit, String expected) {
        ResourceMapping resource =
                Mapped.resource(TYPES, "", "pipeline: [{type_field: k, type_map: {C: club, T: town}, " + limit + "}]");
        Mapped mapped = Mapped.csv(resource, "k,id", "C,1", "club,2", "T,3", "pub,4");
        assertThat(mapped.vertices.stream().map(line -> line.substring(0, 6))).containsExactly(expected.split(" ", -1));
        assertThat(mapped.run.filtered()).isEqualTo(4 - mapped.vertices.size());
    }

    @Test
    void aRouterLooksEachTypeUpInItsOwnWay() {
        ResourceMapping resource = Mapped.resource(TYPES, "", """
                pipeline: [{vertex: town, role: at, from: {id: at}},
                {type_field: k, lookup_only: true, vertex_from_map: {club: {name: who}, town: {id: who}}},
                {source_role: k, source_match: {club: by_name}, target_role: at, relation: near}]""");
        Mapped mapped = Mapped.csv(resource, "k,who,at", "club,Oak,t", "town,u,t");
        assertThat(mapped.edges).containsExactly("[club] {'name':'Oak'} near t", "[town] {'id':'u'} near t");
        assertThat(mapped.vertices).allMatch(vertex -> vertex.contains("town/t"));
    }

    @Test
    void anOptionalIdentityMayBeMissingBesideValues() {
        ResourceMapping resource = Mapped.resource(TYPES, "", "pipeline: [{vertex: club, identity_optional: true}]");
        Mapped mapped = Mapped.csv(resource, "id,hue", ",red");
        assertThat(mapped.faults).isEmpty();
        assertThat(mapped.run.filtered()).isOne();
    }

    @Test
    void aTwinHasTheSamePropertiesAndNeedsItsDeclaration() {
        // The edges' list is closed early, so that inverses comes to stand beside it.
        String edges = """
                {source: club, target: town, relation: in, properties: [{name: since, type: INT}]},
                {source: town, target: club, relation: hosts}],
                inverses: [{relation: hosts, inverse: in}, {relation: left, inverse: lost}""";
        ResourceMapping resource = Mapped.resource(TYPES, edges, """
                pipeline: [{vertex: club}, {vertex: town, from: {id: town}}, {source: club, target: town,
                relation_field: how, relation_map: {I: in, L: left}, relation_map_only: true, emit_inverse: true}]""");
        Mapped mapped = Mapped.csv(resource, "id,town,how,since", "a,t,I,07", "a,u,L,", "a,v,in,", "a,w,,");
        assertThat(mapped.edges).containsExactly("a in t {'since':7}", "t hosts a {'since':7}", "a left u");
        assertThat(mapped.faults).isEmpty();
    }

    @Test
    void anyInNeedsOneSharedItem() {
        ResourceMapping resource =
                Mapped.resource(TYPES, "", "filters: [[ANY_IN, [a, 7], tags]], pipeline: [{vertex: town}]");
        Mapped mapped = Mapped.json(
                resource,
                "{'id':1,'tags':['x',null,'7']}",
                "{'id':2,'tags':['x']}",
                "{'id':3}",
                "{'id':4,'tags':'a|b'}");
        assertThat(mapped.vertices).containsExactly("town/1 {'id':1}");
        assertThat(mapped.reasons()).singleElement().asString().contains("ANY_IN needs a list");
    }
}
