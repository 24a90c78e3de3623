package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A column goes to one vertex, or the manifest says that it goes to more. */
class SharedColumnTest {
    private static final String TYPES = """
            {name: track, identity: [t], properties: [name]}, {name: genre, identity: [g], properties: [name]}""";
    private static final String[] ROWS = {"t,name,g", "10,Barn Door,1"};
    private static final String[] RIGHT = {"track/10 {'name':'Barn Door','t':'10'}", "genre/1 {'g':'1'}"};

    private static ResourceMapping steps(String steps) {
        return Mapped.resource(TYPES, "", "pipeline: [" + steps + "]");
    }

    private static void assertRefused(String steps, String... rows) {
        assertThatThrownBy(() -> Mapped.csv(steps(steps), rows)).hasMessageContaining("would be copied to both");
    }

    @Test
    void theRefusalNamesTheColumnBothTakersAndTheKeys() {
        assertThatThrownBy(() -> Mapped.csv(steps("{vertex: track}, {vertex: genre, role: of}"), "t,NAME,g", "1,a,2"))
                .hasMessageContainingAll(
                        "record 1",
                        "\"NAME\"",
                        "\"track\" and \"genre\" in the role \"of\"",
                        "from: {name: name}",
                        "keep_fields",
                        "extraction_scope");
    }

    @Test
    void eachOfTheKeysSettlesIt() {
        for (String steps : List.of(
                "{vertex: track, from: {name: name}}, {vertex: genre}",
                "{vertex: track, from: {name: Name}}, {vertex: genre}",
                "{pipeline: [{vertex: track, from: {name: name}}]}, {vertex: genre}",
                "{vertex: track}, {vertex: genre, keep_fields: [g]}",
                "{vertex: track}, {vertex: genre, from: {g: g}, extraction_scope: mapped_only}")) {
            assertThat(Mapped.csv(steps(steps), ROWS).vertices).as(steps).containsExactly(RIGHT);
        }
    }

    @Test
    void fromInBothStepsGivesItToBoth() {
        ResourceMapping both = steps("{vertex: track, from: {name: name}}, {vertex: genre, from: {name: name}}");
        assertThat(Mapped.csv(both, ROWS).vertices).hasSize(2).allMatch(vertex -> vertex.contains("Barn Door"));
    }

    @Test
    void rolesRoutersAndLevelsOnOneObjectAreRefusedToo() {
        assertRefused("{vertex: track, role: a}, {vertex: track, role: b, from: {t: g}}", ROWS);
        assertRefused("{vertex: track}, {vertex_router: {type_field: k}}", "t,name,g,k", "1,a,2,genre");
        assertRefused("{type_field: j}, {type_field: k}", "t,name,g,j,k", "1,a,2,track,genre");
        assertRefused("{vertex: track}, {pipeline: [{vertex: genre}]}", ROWS);
        assertThatThrownBy(() -> Mapped.json(
                        steps("{key: l, pipeline: [{vertex: track}]}, {key: l, pipeline: [{vertex: genre}]}"),
                        "{'l':[{'t':1},{'t':2,'g':3,'name':'a'}]}"))
                .hasMessageContaining("would be copied to both");
    }

    @Test
    void aTransformsOutputDoesNotGoToWhicheverStepIsFirst() {
        String[] rows = {"t,title,g", "10,Barn Door,1"};
        assertRefused("{rename: {title: name}}, {vertex: genre}, {vertex: track}", rows);
        assertRefused("{rename: {title: name}}, {vertex: genre, keep_fields: [g]}, {vertex: track}", rows);
        assertRefused("{call: {module: nifi_graflo, foo: trim, input: name}}, {vertex: track}, {vertex: genre}", ROWS);
        ResourceMapping settled =
                steps("{rename: {title: name}}, {vertex: genre}, {vertex: track, from: {name: name}}");
        assertThat(Mapped.csv(settled, rows).vertices).containsExactlyInAnyOrder(RIGHT);
    }

    @Test
    void anOutputAndAColumnOfOneNameCanGoToOneVertexEach() {
        for (String genre : List.of(
                "{rename: {style: name}}, {vertex: genre, keep_fields: [g]}",
                "{rename: {style: name}}, {vertex: genre, from: {name: name}}",
                "{pipeline: [{rename: {style: name}}, {vertex: genre}]}")) {
            assertThat(Mapped.csv(steps(genre + ", {vertex: track}"), "t,name,g,style", "10,Barn Door,1,Polka")
                            .vertices)
                    .as(genre)
                    .containsExactly("genre/1 {'name':'Polka','g':'1'}", RIGHT[0]);
        }
    }

    @Test
    void rowsThatDescribeOneVertexEachAreNoFault() {
        for (String steps : List.of("{type_field: k}", "{vertex: track}, {vertex: genre}")) {
            Mapped mapped = Mapped.csv(steps(steps), "k,t,g,name", "track,1,,a", "genre,,2,b");
            assertThat(mapped.vertices).containsExactly("track/1 {'name':'a','t':'1'}", "genre/2 {'name':'b','g':'2'}");
            assertThat(mapped.faults).isEmpty();
        }
    }

    @Test
    void eachObjectHasItsOwnFields() {
        ResourceMapping nested = steps("{vertex: track}, {key: of, pipeline: [{vertex: genre}]}");
        assertThat(Mapped.json(nested, "{'t':1,'name':'a','of':{'g':2,'name':'b'}}").vertices)
                .containsExactly("genre/2 {'name':'b','g':2}", "track/1 {'name':'a','t':1}");
    }

    @Test
    void aRoutersMapClaimsAColumnOnlyInRowsOfItsType() {
        ResourceMapping resource = steps("""
                {vertex: track}, {type_field: k, keep_fields: [g], from: {t: other}, vertex_from_map: {genre: {name: name}}}""");
        assertThat(Mapped.csv(resource, "k,t,g,other,name", "genre,1,2,,a", "track,3,,4,b").vertices)
                .containsExactly(
                        "genre/2 {'name':'a','g':'2'}",
                        "track/1 {'t':'1'}",
                        "track/4 {'t':'4'}",
                        "track/3 {'name':'b','t':'3'}");
    }

    @Test
    void identitiesAndEndsThatAreLookedUpMayShareAColumn() {
        ResourceMapping lookedUp =
                steps("{vertex: track}, {vertex: genre, lookup_only: true}, {from: track, to: genre, relation: of}");
        assertThat(Mapped.csv(lookedUp, ROWS).edges).containsExactly("10 of [genre] {'g':'1'}");
        ResourceMapping digested = Mapped.resource(
                TYPES + ", {name: word, hash_identity_properties: [name]}",
                "",
                "pipeline: [{vertex: track}, {vertex: word}]");
        assertThat(Mapped.csv(digested, ROWS).vertices).hasSize(2).allMatch(vertex -> vertex.contains("Barn Door"));
    }

    @Test
    void anotherVertexsIdDoesNotReplaceAGeneratedOne() {
        String types = "{name: gauge, identity: [id]}, {name: reading, blank: true, properties: [mm]}";
        String steps = "pipeline: [{vertex: gauge}, {vertex: reading%s}]";
        String[] rows = {"id,mm", "g1,3", "g1,8"};
        assertThatThrownBy(() -> Mapped.csv(Mapped.resource(types, "", steps.formatted("")), rows))
                .hasMessageContainingAll("\"id\"", "generated id of \"reading\"", "keep_fields");
        assertThat(Mapped.csv(Mapped.resource(types, "", steps.formatted(", keep_fields: [mm]")), rows).vertices)
                .filteredOn(vertex -> vertex.startsWith("reading/"))
                .hasSize(2)
                .noneMatch(vertex -> vertex.contains("g1"));
    }

    @Test
    void aRecordThatIsFedBackIsRefusedAlike() {
        assertThatThrownBy(() -> Mapped.json(
                        steps("{vertex: track}, {vertex: genre}"),
                        "{'t':1,'g':2,'name':'a','_record':7,'_reason':'x'}"))
                .hasMessageContaining("record 7: the column \"name\"");
    }
}
