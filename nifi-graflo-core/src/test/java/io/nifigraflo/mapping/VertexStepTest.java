package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VertexStepTest {
    private static final String ONLY_STEP = "pipeline: [{vertex: v}]";

    @Test
    void numbersAndTextAreOneIdentityOnlyIfSpelledAlike() {
        ResourceMapping resource = Mapped.resource("{name: v, identity: [id]}", "", ONLY_STEP);

        assertThat(Mapped.json(resource, "{'id':7}", "{'id':'7'}", "{'id':'007'}", "{'id':21457000101005334643}")
                        .vertices)
                .extracting(line -> line.split(" ")[0])
                .containsExactly("v/7", "v/7", "v/007", "v/21457000101005334643");
    }

    @Test
    void aPartlyEmptyIdentityIsKeptAndAnEmptyOneIsUnmatched() {
        ResourceMapping resource = Mapped.resource("{name: v, identity: [a, b]}", "", ONLY_STEP);

        Mapped mapped = Mapped.json(resource, "{'a':'x','b':''}", "{'c':1}", "{'a':[1]}");

        assertThat(mapped.vertices).containsExactly("v/x, {'a':'x'}");
        assertThat(mapped.run.unmatched().count()).isEqualTo(1);
        assertThat(mapped.run.rejected().toString()).contains("a list or object in the identity field \"a\"");
    }

    @Test
    void anIdentityOfKeyIsTheKeyAndMustBeLegal() {
        ResourceMapping resource = Mapped.resource("{name: v, properties: [_key, n], identity: [_key]}", "", ONLY_STEP);

        Mapped mapped = Mapped.csv(resource, "_key,n", "a:b,1", "a b,2");

        assertThat(mapped.vertices).containsExactly("v/a:b {'n':'1'}");
        assertThat(mapped.reasons()).singleElement().asString().contains("an illegal _key: 'a b'");
    }

    @Test
    void aFunnelTakesItsFirstUsableBranchAndGivesThePublishedDigest() {
        ResourceMapping resource = Mapped.resource("""
                {name: v, identity_funnel: {branches: [{id: ring, fields: [ring]}, {id: nest, fields: [nest, year]}]}}""", "", ONLY_STEP);

        Mapped mapped = Mapped.json(
                resource, "{'ring':'','nest':'Nîmes','year':2030}", "{'nest':'x'}", "{'id':'own','ring':1}");

        assertThat(mapped.vertices)
                .extracting(line -> line.split(" ")[0])
                .containsExactly("v/a11bfafcde485edc61a3169aa248bfb741f57ad03f202bb527019ffa93963ff0", "v/own");
    }

    @Test
    void blankIdsDifferByRecordPlaceAndSourceAndRepeatOnAReplay() {
        ResourceMapping resource = Mapped.resource(
                "{name: v, blank: true, properties: [n]}", "", "pipeline: [{key: all, pipeline: [{vertex: v}]}]");
        String records = "{\"all\":[{\"n\":1},{\"n\":1}]}\n".repeat(2);

        Mapped mapped = Mapped.of(resource, "a.jsonl", records);

        assertThat(mapped.vertices)
                .hasSize(4)
                .doesNotHaveDuplicates()
                .isEqualTo(Mapped.of(resource, "a.jsonl", records).vertices);
        assertThat(mapped.vertices).doesNotContainAnyElementsOf(Mapped.of(resource, "b.jsonl", records).vertices);
        assertThat(mapped.vertices.getFirst()).startsWith("v/eb9879c6-0628-8c2a-8591-0a37c101e891 ");
    }

    @Test
    void anAssignedIdThatIsSuppliedMustBeAUuid() {
        ResourceMapping resource = Mapped.resource("{name: v, assigned: true, properties: [n]}", "", ONLY_STEP);

        Mapped mapped = Mapped.csv(resource, "id,n", "123e4567-e89b-42d3-a456-426614174000,1", ",2", "17,3");

        assertThat(mapped.vertices).hasSize(2).first().asString().startsWith("v/123e4567-e89b-42d3-a456-426614174000");
        assertThat(mapped.reasons()).singleElement().asString().contains("a bad value in 'id'");
    }

    @Test
    void filteredRecordsAreCountedAndAreNoFault() {
        ResourceMapping resource = Mapped.resource("""
                {name: v, properties: [{name: n, type: DOUBLE}], identity: [id],
                 filters: [{OR: [['>', 1.5, n], {field: note, cmp_operator: IS_NOT_NULL}]}]}""", "", "filters: [['!=', skip, id]], " + ONLY_STEP);

        Mapped mapped = Mapped.csv(resource, "id,n,note", "a,2,", "b,1,", "c,,kept", "d,,", "skip,9,");

        assertThat(mapped.vertices).extracting(line -> line.split(" ")[0]).containsExactly("v/a", "v/c");
        assertThat(mapped.run.filtered()).isEqualTo(3);
        assertThat(mapped.faults).isEmpty();
    }

    @Test
    void aFilterDoesNotJudgeAVertexThatARecordOnlyPointsAt() {
        ResourceMapping resource = Mapped.resource(
                "{name: a, properties: [n], identity: [a], filters: [['==', x, n]]}, {name: b, identity: [b]}",
                "{source: a, target: b, relation: to}",
                "pipeline: [{vertex: a}, {vertex: b}]");

        assertThat(Mapped.csv(resource, "a,b", "1,2").edges).containsExactly("1 to 2");
        assertThat(Mapped.csv(resource, "a,b,n", "1,2,", "3,4,y").edges).isEmpty();
    }
}
