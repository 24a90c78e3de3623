package io.nifigraflo.manifest.parse;

import static io.nifigraflo.manifest.parse.Samples.problems;
import static io.nifigraflo.manifest.parse.Samples.steps;
import static io.nifigraflo.manifest.parse.Samples.withSteps;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.manifest.Filter;
import io.nifigraflo.manifest.Filter.Operator;
import io.nifigraflo.manifest.OnAmbiguous;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.manifest.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepReadingTest {
    private static final String ENDS = "{vertex: person, role: p}, {vertex: town, role: t}, ";

    private static Step.Edge edge(String keys) {
        return (Step.Edge) steps(ENDS + "{edge: {" + keys + "}}").getLast();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {vertex: town, from: {id: a}}           | {type: vertex, vertex: town, from_doc: {id: a}, keep_fields: []}
            {vertex_router: {type_field: k}}        | {type_field: k, role: k, extraction_scope: full}
            {vertex_router: {type_field: k}}        | {type: vertex_router, type_field: k}
            {descend: {key: k, pipeline: []}}       | {key: k, apply: []}
            {descend: {apply: [{vertex: town}]}}    | {type: descend, pipeline: {vertex: town}}
            {transform: {rename: {a: b}}}           | {type: transform, rename: {a: b}}
            {edge: {source: person, target: town}}  | {create_edge: {from: person, to: town, description: d}}
            {edge: {source: person, target: town}}  | {from: person, to: town, target_match: identity}
            {source_role: p, target_role: t}        | {type: edge, source_type_field: p, target_type_field: t}
            {source_role: p, target: town}          | {edge: {links: [{source_role: p, to: town}]}}
            """)
    void spellingsOfAStepAreAlike(String one, String other) {
        assertThat(steps(ENDS + one)).hasSize(3).isEqualTo(steps(ENDS + other));
    }

    @Test
    void stepsStayInWrittenOrder() {
        assertThat(steps("{from: person, to: town}, {vertex: town}, {any_key: true, apply: [{vertex: person}]}"))
                .hasExactlyElementsOfTypes(Step.Edge.class, Step.Vertex.class, Step.Descend.class);
    }

    @Test
    void copyingByNameCanBeLimited() {
        assertThat(
                        steps(
                                "{vertex: town}, {vertex: town, keep_fields: [name]}, {vertex: town, extraction_scope: mapped_only}"))
                .extracting(step -> ((Step.Vertex) step).extraction().copiedByName())
                .containsExactly(null, List.of("name"), List.of());
    }

    @Test
    void aRouterKeepsAllItsKeys() {
        assertThat(steps("{type_field: k, type_separator: ':', type_map: {P: person}, role: r, from: {name: n},"
                        + " vertex_from_map: {town: {name: _type}}}"))
                .containsExactly(new Step.Router(
                        "k",
                        ":",
                        Map.of("P", "person"),
                        new Step.Extraction(Map.of("name", "n"), null),
                        Map.of("town", Map.of("name", "_type")),
                        "r",
                        new Step.Routes(List.of("person", "town", "plot"), false, false, Set.of(), Map.of())));
    }

    @Test
    void amongListsTheTypesToSearch() {
        assertThat(
                        steps(
                                "{vertex_router: {among: [person, town], role: r, from: {id: x}}}, {source_role: r, target_role: r}"))
                .startsWith(new Step.Among(List.of("person", "town"), Map.of("id", "x"), "r"));
    }

    @Test
    void renamesImplyVerticesWhereNoStepGivesOne() {
        String rename = "{rename: {a: row, b: column}}";
        Step plot = new Step.Vertex("plot", new Step.Extraction(Map.of(), null), null, false, null, false);
        assertThat(steps("{rename: {a: row}}, {rename: {b: column}}"))
                .hasSize(3)
                .endsWith(plot);
        assertThat(((Step.Descend) steps("{key: k, apply: [" + rename + "]}").getFirst()).pipeline())
                .endsWith(plot);
        assertThat(steps(rename)).hasSize(1);
        assertThat(steps(rename + ", {vertex: town}")).hasSize(2);
        assertThat(steps(rename + ", {type_field: k}")).hasSize(2);
    }

    @Test
    void everyEdgeKeyWorksWithRolesAndInLinks() {
        String keys = "source_role: p, target_role: t, relation: r, relation_field: f, relation_map: {A: a},"
                + " strict_edge_types: true, match: p, match_target: t, exclude_source: x, source_match: by_name,"
                + " on_ambiguous: skip, properties: [a], properties_from: {b: relation}, vertex_weights: [{name: town}]";
        assertThat(List.of(edge(keys), edge("links: [{" + keys + "}]")))
                .containsOnly(new Step.Edge(
                        new Step.End(null, "p", List.of("p"), List.of("x"), Map.of("person", List.of("name"))),
                        new Step.End(null, "t", List.of("p", "t"), List.of(), Map.of()),
                        new Step.Relation("r", "f", Map.of("A", "a"), false, false),
                        true,
                        List.of(new Property("a", null), new Property("b", null)),
                        Map.of("b", "relation"),
                        List.of(new Step.Weight("town", Map.of("id", "town.id"), List.of())),
                        OnAmbiguous.SKIP,
                        Map.of()));
    }

    @Test
    void aRelationComesFromAFieldOrAKey() {
        assertThat(edge("from: person, to: town, relation_field: f").relation())
                .isEqualTo(new Step.Relation(null, "f", Map.of(), false, false));
        assertThat(edge("from: person, to: town, relation_from_key: true")
                        .relation()
                        .fromKey())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"by_name", "secondary", "[name]", "name"})
    void aSecondaryIdentityIsFoundByNameOrFields(String match) {
        assertThat(edge("from: person, to: town, source_match: " + match)
                        .source()
                        .secondaryIdentities()
                        .get("person"))
                .containsExactly("name");
    }

    @Test
    void weightsGetTheirFinalNames() {
        List<Filter> named = List.of(new Filter.Comparison("name", Operator.EQUAL, List.of("Ada")));
        assertThat(edge("""
                from: person, to: town, vertex_weights: [
                  {name: person, fields: [age], map: {name: who}, filter: {name: Ada}},
                  {name: town, fields: [name], keep_vertex_name: false, filter: {field: name, foo: __eq__, value: Ada}},
                  {name: town, filter: ['==', Ada, name]}]""").weights())
                .containsExactly(
                        new Step.Weight("person", Map.of("age", "person@age", "name", "who"), named),
                        new Step.Weight("town", Map.of("name", "name"), named),
                        new Step.Weight("town", Map.of("id", "town.id"), named));
    }

    @Test
    void aLookupOnlyVertexMayServeAnInferredOrOuterEdge() {
        assertThat(problems(withSteps("{vertex: person}, {vertex: town, lookup_only: true}")))
                .isEmpty();
        assertThat(
                        problems(
                                withSteps(
                                        "{vertex: person}, {key: k, apply: [{vertex: plot, lookup_only: true}]}, {from: person, to: plot}")))
                .isEmpty();
    }
}
