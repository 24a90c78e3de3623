package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paths, recursion and lists of ids. */
class PathTest {
    private static final String CLUB = "{name: club, identity: [id], properties: [hue]}";
    private static final String PARTS = "{name: part, identity: [id]}, {name: material, identity: [m]}";
    private static final String CART =
            "{'id':'cart','m':'oak','parts':[{'id':'wheel','parts':[{'id':'hub','m':'iron'}]},{'id':'rope'}]}";

    @ParameterizedTest
    @CsvSource({
        "kits.0.hue,red",
        "kits.-1.hue,tan",
        "KITS.1.hue,tan",
        "by.7,blue",
        "kits.2.hue,",
        "kits.hue,",
        "id.x,",
        "a.b,whole",
        "no.way,"
    })
    void aPathLeadsToOneValueOrNone(String path, String hue) {
        ResourceMapping resource = Mapped.resource(CLUB, "", "pipeline: [{vertex: club, from: {hue: " + path + "}}]");
        Mapped mapped = Mapped.json(
                resource,
                "{'id':'a','kits':[{'hue':'red'},{'hue':'tan'}],'by':{'7':'blue'},'a':{'b':'nested'},'a.b':'whole'}");
        assertThat(mapped.vertices)
                .containsExactly("club/a {" + (hue == null ? "" : "'hue':'" + hue + "',") + "'id':'a'}");
    }

    @Test
    void filtersTransformsAndDescentsTakePathsWhichMayStartAtAnOutput() {
        ResourceMapping resource = Mapped.resource(CLUB, "", """
                filters: [['==', open, data.state]], pipeline: [{rename: {info: data}},
                {call: {module: nifi_graflo, foo: trim, input: data.hue, output: hue}},
                {vertex: club, from: {id: _id.$oid}}, {key: info.rivals, pipeline: [{vertex: club}]}]""");
        Mapped mapped = Mapped.json(
                resource,
                "{'_id':{'$oid':'a'},'info':{'state':'open','hue':' red','rivals':[{'id':'b'}]}}",
                "{'_id':{'$oid':'c'},'info':{'state':'shut'}}");
        assertThat(mapped.vertices).containsExactly("club/b {'id':'b'}", "club/a {'hue':'red','id':'a'}");
        assertThat(mapped.run.filtered()).isOne();
    }

    @Test
    void aDottedColumnTakesNothingFromTheColumnOfItsFirstPart() {
        ResourceMapping resource = Mapped.resource(CLUB, "", "pipeline: [{vertex: club, from: {id: Hue.Code}}]");
        assertThat(Mapped.csv(resource, "Hue.Code,Hue", "a,red").vertices)
                .containsExactly("club/a {'hue':'red','id':'a'}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{vertex: part} | source: part, target: part | source: part",
                "{vertex: part, role: p} | source_role: p, target: part | source_role: p",
                "{vertex: part, role: p} | source_role: p, target_role: p | source_role: p"
            })
    void recursionGivesEachEdgeOnce(String step, String ends, String owner) {
        ResourceMapping resource = Mapped.resource(PARTS, "", """
                pipeline: [%s, {vertex: material}, {key: parts, recurse: true},
                {edge: {%s, relation: has}}, {edge: {%s, target: material, relation: of}}]""".formatted(step, ends, owner));
        assertThat(Mapped.json(resource, CART).edges)
                .containsExactlyInAnyOrder(
                        "cart has wheel", "cart has rope", "wheel has hub", "cart of oak", "hub of iron");
    }

    @Test
    void recursionInfersEdgesAndJoinsTwoRolesAtEachDepth() {
        ResourceMapping inferring = Mapped.resource(
                PARTS,
                "{source: part, target: part, relation: has}",
                "pipeline: [{vertex: part}, {key: parts, recurse: true}]");
        assertThat(Mapped.json(inferring, CART).edges)
                .containsExactlyInAnyOrder("cart has wheel", "cart has rope", "wheel has hub");
        ResourceMapping roles = Mapped.resource(PARTS, "", """
                pipeline: [{vertex: part, role: p}, {vertex: material, role: m}, {key: parts, recurse: true},
                {source_role: p, target_role: m, relation: of}]""");
        assertThat(Mapped.json(roles, CART).edges).containsExactlyInAnyOrder("cart of oak", "hub of iron");
    }

    @Test
    void theItemsOfAListOfIdsAreNotJoinedToEachOther() {
        ResourceMapping resource = Mapped.resource(
                CLUB,
                "{source: club, target: club, relation: rival}",
                "pipeline: [{vertex: club, from: {id: rivals}}, {vertex: club}]");
        Mapped mapped = Mapped.json(
                resource, "{'id':'a','rivals':['b',null,'c','b']}", "{'rivals':['x','y']}", "{'id':'d','rivals':[]}");
        assertThat(mapped.edges).containsExactly("a rival b", "a rival c");
        assertThat(mapped.faults).isEmpty();
    }

    @Test
    void aListOfIdsMayBeLookedUpAmongTypes() {
        ResourceMapping resource = Mapped.resource(CLUB + ", {name: town, identity: [id]}", "", """
                pipeline: [{vertex: club}, {among: [club, town], role: r, from: {id: refs}},
                {source: club, target_role: r, relation: names}]""");
        assertThat(Mapped.json(resource, "{'id':'a','refs':['b','c']}").edges)
                .containsExactly("a names [club, town] {'id':'b'}", "a names [club, town] {'id':'c'}");
    }

    @Test
    void listsInTwoIdentityFieldsRejectTheRecord() {
        ResourceMapping resource = Mapped.resource(
                "{name: seat, identity: [row, no]}", "", "pipeline: [{vertex: seat, from: {row: r, no: n}}]");
        Mapped mapped = Mapped.json(resource, "{'r':'A','n':[1,2]}", "{'r':['A'],'n':[1]}");
        assertThat(mapped.vertices).hasSize(2);
        assertThat(mapped.reasons())
                .singleElement()
                .asString()
                .contains("lists in both the identity fields 'row' and 'no'");
    }
}
