package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A filter drops only what it was written to drop. */
class FilterTest {
    private static ResourceMapping filtered(String filter) {
        return Mapped.resource("{name: v, identity: [id]}", "", "filters: [" + filter + "], pipeline: [{vertex: v}]");
    }

    private static List<String> keys(Mapped mapped) {
        return mapped.vertices.stream().map(vertex -> vertex.split(" ")[0]).toList();
    }

    @Test
    void textIsConvertedToBeComparedWithANumber() {
        Mapped mapped = Mapped.csv(filtered("['>=', 18, age]"), "id,age", "a,30", "b,9", "c,", "d,old", "e,18.0");
        assertThat(keys(mapped)).containsExactly("v/a", "v/e");
        assertThat(mapped.run.filtered()).isEqualTo(2);
        assertThat(mapped.reasons())
                .containsExactly(
                        "The record has a value in 'age' that its filter cannot compare: 'old' is not a number");
    }

    @Test
    void aWordIsUnequalToANumber() {
        String[] rows = {"id,n", "a,5", "b,none", "c,6"};
        assertThat(keys(Mapped.csv(filtered("['!=', 5, n]"), rows))).containsExactly("v/b", "v/c");
        assertThat(keys(Mapped.csv(filtered("[IN, [5, none], n]"), rows))).containsExactly("v/a", "v/b");
    }

    @Test
    void truthValuesAndQuotedConstantsAreConvertedToo() {
        assertThat(keys(Mapped.csv(filtered("['==', true, on]"), "id,on", "a,TRUE", "b,no", "c,1")))
                .containsExactly("v/a", "v/c");
        assertThat(keys(Mapped.json(filtered("['>', '9', n]"), "{'id':1,'n':10}", "{'id':2,'n':8}")))
                .containsExactly("v/1");
    }

    @Test
    void aListCannotBeCompared() {
        assertThat(Mapped.json(filtered("['==', a, tags]"), "{'id':1,'tags':['a']}")
                        .reasons())
                .singleElement()
                .asString()
                .contains("'tags' that its filter cannot compare");
    }

    @Test
    void aColumnThatATableLacksFailsItButJsonMayLackAField() {
        ResourceMapping resource = filtered("{NOT: [['==', closed, stauts]]}");
        assertThatThrownBy(() -> Mapped.csv(resource, "id,status", "1,open"))
                .hasMessageContaining("\"stauts\" is missing");
        assertThat(keys(Mapped.json(resource, "{'id':1}"))).containsExactly("v/1");
    }

    @Test
    void aTypesFilterNeedsItsColumnInTablesThatDescribeTheType() {
        String types = """
                {name: v, identity: [id], properties: [name, age], filters: [['>', 17, age]]},
                {name: w, identity: [id], properties: [size]}""";
        ResourceMapping fixed = Mapped.resource(types, "", "pipeline: [{vertex: v}]");
        ResourceMapping routed = Mapped.resource(types, "", "pipeline: [{type_field: k}]");
        for (ResourceMapping resource : List.of(fixed, routed)) {
            assertThatThrownBy(() -> Mapped.csv(resource, "k,id,name", "v,1,Ann"))
                    .hasMessageContaining("\"age\" is missing");
        }
        assertThat(keys(Mapped.csv(routed, "k,id,size", "w,1,3"))).containsExactly("w/1");
    }

    @Test
    void besideEdgesOnlyTheVertexThatTakesAColumnNeedsItsFiltersColumn() {
        String types = """
                {name: v, identity: [v], properties: [name, age], filters: [['>', 17, age]]},
                {name: w, identity: [w], properties: [name]}""";
        String edges = "{source: v, target: w, relation: to}";
        ResourceMapping describes =
                Mapped.resource(types, edges, "pipeline: [{vertex: v}, {vertex: w, keep_fields: [w]}]");
        ResourceMapping points =
                Mapped.resource(types, edges, "pipeline: [{vertex: v}, {vertex: w, from: {name: name}}]");
        assertThatThrownBy(() -> Mapped.csv(describes, "v,w,name", "1,2,Ann"))
                .hasMessageContaining("\"age\" is missing");
        assertThat(Mapped.csv(points, "v,w,name", "1,2,Ann").edges).containsExactly("1 to 2");
    }

    @Test
    void aTypesFilterSeesAColumnThatIsNotKept() {
        ResourceMapping resource = Mapped.resource(
                "{name: v, identity: [id], properties: [name, age], filters: [['>', 17, age]]}",
                "",
                "pipeline: [{vertex: v, keep_fields: [id, name]}]");
        assertThat(Mapped.csv(resource, "id,name,age", "1,Ann,30", "2,Bo,9").vertices)
                .containsExactly("v/1 {'name':'Ann','id':'1'}");
    }

    @Test
    void whatAResourcesFilterLeavesOutIsNotChecked() {
        String types = "{name: v, identity: [id], properties: [{name: n, type: INT}]}";
        String[] records = {"{'s':'ok','l':[{'id':1,'n':5}]}", "{'s':'draft','w':'x','l':[{'id':2,'n':'some'}]}"};
        for (String resource : List.of(
                "filters: [['==', ok, s]], types: {w: int}, pipeline: [%s]",
                "filters: [['==', ok, state]], pipeline: [{rename: {s: state, l: gone}}, %s]")) {
            Mapped mapped = Mapped.json(
                    Mapped.resource(types, "", resource.formatted("{key: l, pipeline: [{vertex: v}]}")), records);
            assertThat(keys(mapped)).containsExactly("v/1");
            assertThat(mapped.run.filtered()).isEqualTo(1);
        }
    }
}
