package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.json.JsonLines;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouterTest {
    private static final String TYPES = """
            {name: person, properties: [id, name, {name: age, type: INT}], identity: [id]},
            {name: car, properties: [id, name], identity: [id]}""";
    private static final ResourceMapping OBJECTS =
            Mapped.resource(TYPES, "", "pipeline: [{vertex_router: {type_field: kind, type_map: {P: person}}}]");

    @Test
    void routesByMappedAndPlainTypeNamesInAnyCase() {
        Mapped mapped = Mapped.csv(OBJECTS, " KIND ,Id,name,age", "P,007,Ada,36", " Car ,7,,", "p,8,,");

        assertThat(mapped.vertices)
                .containsExactly(
                        "person/007 {'id':'007','name':'Ada','age':36}", "car/7 {'id':'7'}", "person/8 {'id':'8'}");
    }

    @Test
    void sumsUpUnknownTypesWithASuggestion() {
        Mapped mapped = Mapped.csv(OBJECTS, "kind,id", "car,1", "Persn,2", "Persn,3");

        assertThat(mapped.run.unmatched().sentences())
                .containsExactly(
                        "2 records have the unknown type \"Persn\" (first: record 2); did you mean \"person\"?");
        assertThat(mapped.run.mapped()).isEqualTo(1);
    }

    @Test
    void rejectsATypeWithoutAnIdAndABadValue() {
        Mapped mapped = Mapped.csv(OBJECTS, "kind,id,age", "car,,", "P,2,abc");

        assertThat(mapped.vertices).isEmpty();
        assertThat(mapped.run.rejected().count()).isEqualTo(2);
        assertThat(mapped.reasons().get(0)).isEqualTo("The record has the type 'car' but no id: nothing in 'id'");
        assertThat(mapped.reasons().get(1)).startsWith("The record has a bad value in 'age': 'abc'");
    }

    @Test
    void anEmptyTypeIsAFaultOnlyBesideAnId() {
        ResourceMapping owners = Mapped.resource(
                TYPES, "", "pipeline: [{vertex: person}, {vertex_router: {type_field: kind, from: {id: owns}}}]");

        Mapped mapped = Mapped.csv(owners, "id,kind,owns", "1,,", "2,,c7");

        assertThat(mapped.vertices).hasSize(2);
        assertThat(mapped.reasons()).containsExactly("The record has an id but no type in 'kind'");
    }

    @Test
    void splitsTypeAndIdAtTheFirstSeparator() {
        ResourceMapping resource =
                Mapped.resource(TYPES, "", "pipeline: [{vertex_router: {type_field: e, type_separator: ':'}}]");

        Mapped mapped = Mapped.csv(resource, "e,id", "Car:a:b,other", "car:,other", "Bob,other");

        assertThat(mapped.vertices).containsExactly("car/a=3Ab {'id':'a:b'}");
        assertThat(mapped.reasons())
                .containsExactly(
                        "The record has the type 'car' but no id: 'e' holds only the type",
                        "The record has no type in 'e': 'Bob' lacks the separator ':'");
    }

    @Test
    void aTypesOwnMapReplacesTheCommonOne() {
        ResourceMapping resource = Mapped.resource(TYPES, "", """
                pipeline: [{vertex_router: {type_field: kind, from: {id: no, name: label}, vertex_from_map: {car: {id: plate}}}}]""");

        assertThat(Mapped.csv(resource, "kind,no,plate,label", "person,1,x,Ada", "car,2,y,Van").vertices)
                .containsExactly("person/1 {'id':'1','name':'Ada'}", "car/y {'id':'y'}");
    }

    @Test
    void aMissingColumnFailsTheFile() {
        assertThatThrownBy(() -> Mapped.csv(OBJECTS, "sort,id", "P,1")).hasMessageContainingAll("\"kind\"", "sort");
        assertThat(OBJECTS.expectedColumns().missing(List.of("kind", "name"))).containsExactly("id");
        assertThat(OBJECTS.unusedColumns(List.of("Kind", "id", "note"))).containsExactly("note");
    }

    @Test
    void aRecordWithoutTheTypeFieldIsToldWhatItHas() {
        assertThat(Mapped.json(OBJECTS, "{'sort':'P','id':1}").reasons())
                .containsExactly("The record has no field 'kind': its fields are ['sort', 'id']");
    }

    @Test
    void twoColumnsThatMatchLooselyAreNotGuessedBetween() {
        assertThat(Mapped.json(OBJECTS, "{'kind':'car','id':1,'Name':'a','NAME':'b'}")
                        .reasons())
                .singleElement()
                .asString()
                .contains("several fields that match 'name'");
    }

    @Test
    void aRecordFedInAgainKeepsItsNumberAndItsOwnMarkerColumns() {
        Mapped first = Mapped.csv(OBJECTS, "kind,id,_reason", "car,1,x", "boat,2,mine");
        Mapped again = Mapped.of(OBJECTS, "again.jsonl", JsonLines.text(first.faults.getFirst()));

        assertThat(first.faults.getFirst().toMap()).containsEntry("_record", 2L).containsEntry("__reason", "mine");
        assertThat(again.faults).isEqualTo(first.faults);
    }

    @Test
    void manyKindsOfFaultMakeAShortSummary() {
        StringBuilder rows = new StringBuilder("kind,id");
        for (int i = 0; i < 1500; i++) {
            rows.append("\nt").append(i).append(",1");
        }

        assertThat(Mapped.csv(OBJECTS, rows.toString()).run.unmatched().sentences())
                .hasSize(11)
                .endsWith("1,490 records have other faults");
    }
}
