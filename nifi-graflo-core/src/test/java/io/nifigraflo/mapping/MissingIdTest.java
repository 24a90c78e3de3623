package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Values that no vertex or edge takes, for want of an id, make their record unmatched. */
class MissingIdTest {
    private static final String TYPES = """
            {name: person, identity: [id], properties: [name, note]}, {name: town, identity: [code], properties: [zone]}""";
    private static final String LIVES_IN = "{source: person, target: town, relation: lives_in}";

    private static ResourceMapping steps(String steps) {
        return Mapped.resource(TYPES, LIVES_IN, "pipeline: [" + steps + "]");
    }

    @Test
    void whiteSpaceIsNoIdAndAnEmptyReferenceIsNoFault() {
        Mapped mapped = Mapped.csv(
                steps("{vertex: person}, {vertex: town}"),
                "id,name,code",
                "1,Ann,R",
                ",Cy,R",
                "\u00a0 ,Di,R",
                "2,Bo, ");
        assertThat(mapped.edges).containsExactly("1 lives_in R");
        assertThat(mapped.run.mapped()).isEqualTo(2);
        assertThat(mapped.run.unmatched().sentences())
                .containsExactly("2 records have values for \"person\" but no id in \"id\" (first: record 2):"
                        + " the value in \"name\" would be lost");
    }

    @Test
    void aNestedItemWithoutAnIdIsReportedAndTheRestStands() {
        Mapped mapped = Mapped.json(
                steps("{vertex: town}, {key: l, pipeline: [{vertex: person}]}"),
                "{'code':'R','l':[{'id':1},{'name':'Cy'}]}",
                "{'code':'S','l':[{'id':null,'name':' '}]}");
        assertThat(mapped.edges).containsExactly("1 lives_in R");
        assertThat(mapped.reasons()).singleElement().asString().contains("values for 'person' but no id");
    }

    @Test
    void aConstantDoesNotMakeAnEmptyReferenceAFault() {
        ResourceMapping resource = steps("""
                {call: {module: nifi_graflo, foo: constant, params: {value: EU}, output: zone}}, {vertex: person}, {vertex: town}""");
        Mapped mapped = Mapped.csv(resource, "id,code", "1,", "2,R");
        assertThat(mapped.faults).isEmpty();
        assertThat(mapped.vertices).contains("town/R {'zone':'EU','code':'R'}");
    }

    @Test
    void inAMixedFileAnEdgesRowMayFillAColumnThatVerticesHaveToo() {
        ResourceMapping resource = steps("""
                {vertex: person, role: row},
                {vertex: person, role: a, from: {id: a}, extraction_scope: mapped_only},
                {vertex: person, role: b, from: {id: b}, extraction_scope: mapped_only},
                {edge: {source_role: a, target_role: b, relation: knows, properties: [note]}}""");
        Mapped mapped = Mapped.csv(resource, "id,name,a,b,note", "1,Ann,,,tall", ",,1,2,old", ",Cy,1,3,");
        assertThat(mapped.edges).containsExactly("1 knows 2 {'note':'old'}", "1 knows 3");
        assertThat(mapped.reasons()).singleElement().asString().contains("'name' would be lost");
    }

    @Test
    void anEndThatIsLookedUpMayLackItsId() {
        Mapped mapped =
                Mapped.csv(steps("{vertex: person, lookup_only: true}, {vertex: town}"), "id,name,code", ",Cy,R");
        assertThat(mapped.vertices).containsExactly("town/R {'code':'R'}");
        assertThat(mapped.faults).isEmpty();
    }

    @Test
    void aRouterNeedsATypeAndAnIdForItsValues() {
        ResourceMapping resource = steps("{vertex: town}, {type_field: k}");
        Mapped mapped = Mapped.csv(resource, "code,k,id,name", "R,,1,Ann", "R,person, ,Bo", "R,,,");
        assertThat(mapped.reasons())
                .containsExactly(
                        "The record has values for a vertex but no type in 'k': the value in 'name' would be lost",
                        "The record has the type 'person' but no id: nothing in 'id'");
    }

    @Test
    void aFunnelPassesOverWhiteSpace() {
        ResourceMapping resource = Mapped.resource("""
                {name: v, identity_funnel: {branches: [{id: a, fields: [mail]}, {id: b, fields: [phone]}]}}""", "", "pipeline: [{vertex: v}]");
        assertThat(Mapped.json(resource, "{'mail':' ','phone':1}", "{'mail':' ','phone':2}").vertices)
                .extracting(vertex -> vertex.split(" ")[0])
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void whiteSpaceInAPartOfAnIdentityKeepsItsKey() {
        ResourceMapping resource = Mapped.resource("{name: v, identity: [a, b]}", "", "pipeline: [{vertex: v}]");
        assertThat(Mapped.json(resource, "{'a':'x','b':' '}", "{'a':' ','b':' '}").vertices)
                .containsExactly("v/x,=20 {'a':'x','b':' '}");
    }
}
