package io.nifigraflo.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TransformTest {
    private static final String V = "{name: v, properties: [id, a, b], identity: [id]}";
    private static final String UPPER = "module: nifi_graflo, foo: upper";

    private static ResourceMapping before(String vertexSteps, String transforms) {
        return Mapped.resource(V, "", "pipeline: [" + vertexSteps + ", " + transforms + "]");
    }

    private static List<String> vertices(String transforms, String record) {
        return Mapped.json(before("{vertex: v}", transforms), record).vertices;
    }

    @Test
    void renameCanSwapNamesAndTheOldOnesDisappear() {
        assertThat(vertices("{rename: {a: b, b: a}}", "{'id':1,'a':'x','b':'y'}"))
                .containsExactly("v/1 {'id':1,'a':'y','b':'x'}");
        assertThat(vertices("{rename: {a: c}}", "{'id':1,'a':'x'}")).containsExactly("v/1 {'id':1}");
    }

    @Test
    void theFirstVertexStepUsesAnOutputUp() {
        ResourceMapping resource =
                before("{vertex: v}, {vertex: v, from: {id: other}, keep_fields: [id]}", "{rename: {label: a}}");

        assertThat(Mapped.json(resource, "{'id':1,'other':2,'label':'x'}").vertices)
                .containsExactly("v/1 {'id':1,'a':'x'}", "v/2 {'id':2}");
    }

    @Test
    void aChangeInPlaceHoldsForEveryStep() {
        ResourceMapping resource = before(
                "{vertex: v, from: {a: a}}, {vertex: v, from: {id: other, a: a}}", "{call: {" + UPPER + ", input: a}}");

        assertThat(Mapped.json(resource, "{'id':1,'other':2,'a':'i'}").vertices)
                .containsExactly("v/1 {'id':1,'a':'I'}", "v/2 {'id':2,'a':'I'}");
    }

    @Test
    void anEmptyInputNeverLetsAColumnOfTheOutputsNameStandIn() {
        String prefix = "{call: {module: nifi_graflo, foo: prefix, params: {prefix: u_}, input: user, output: id}}";

        assertThat(vertices(prefix, "{'id':'row-1','user':'7'}")).containsExactly("v/u_7 {'id':'u_7'}");
        assertThat(vertices(prefix, "{'id':'row-1','user':''}")).isEmpty();
    }

    @Test
    void eachAndGroupsCallOncePerInput() {
        String record = "{'id':1,'a':'x','b':'y'}";

        assertThat(vertices("{call: {" + UPPER + ", input: [a, b], strategy: each}}", record))
                .containsExactly("v/1 {'id':1,'a':'X','b':'Y'}");
        assertThat(vertices("{call: {" + UPPER + ", input_groups: [[a], [b]], output_groups: [[b], [c]]}}", record))
                .containsExactly("v/1 {'id':1,'a':'x','b':'X'}");
    }

    @Test
    void aListIsSpreadOverSeveralOutputsAndKeptWholeForOne() {
        String split = "{call: {module: nifi_graflo, foo: split, params: {sep: '|'}, input: s, output: %s}}";

        assertThat(vertices(split.formatted("[a, b]"), "{'id':1,'s':'x|y|z'}"))
                .containsExactly("v/1 {'id':1,'a':'x','b':'y'}");
        assertThat(vertices(split.formatted("a"), "{'id':1,'s':'x|y'}")).containsExactly("v/1 {'id':1,'a':['x','y']}");
    }

    @Test
    void strategyAllPassesTheWholeRecord() {
        assertThat(vertices(
                        "{call: {module: nifi_graflo, foo: first_non_empty, strategy: all, output: a}}", "{'id':1}"))
                .containsExactly("v/1 {'id':1,'a':{'id':1}}");
    }

    @Test
    void aFunctionCanRenameKeys() {
        String call =
                "{call: {module: graflo.util.transform, foo: remove_prefix, params: {prefix: x_}, target: keys%s}}";
        String record = "{'x_id':1,'x_a':2}";

        assertThat(vertices(call.formatted(""), record)).containsExactly("v/1 {'id':1,'a':2}");
        assertThat(vertices(call.formatted(", keys: {mode: exclude, names: [x_a]}"), record))
                .containsExactly("v/1 {'id':1}");
    }

    @Test
    void aFailingFunctionRejectsUnlessTolerated() {
        String pipeline = "pipeline: [{call: {module: builtins, foo: int, input: a}}, {vertex: v}]";
        String record = "{'id':1,'a':'x'}";

        assertThat(Mapped.json(Mapped.resource(V, "", pipeline), record).reasons())
                .singleElement()
                .asString()
                .contains("fails int in 'a'");
        assertThat(Mapped.json(Mapped.resource(V, "", "tolerate_transform_errors: true, " + pipeline), record).vertices)
                .containsExactly("v/1 {'id':1}");
    }

    @Test
    void failFastRejectsAMissingInputAndADroppedOne() {
        String rest = "fail_fast: true, pipeline: [{call: {" + UPPER + ", input: a}}, {vertex: v}]";
        String[] records = {"{'id':1}", "{'id':2,'a':''}"};

        assertThat(Mapped.json(Mapped.resource(V, "", rest), records).vertices).containsExactly("v/2 {'id':2}");
        assertThat(Mapped.json(Mapped.resource(V, "", "drop_trivial_input_fields: true, " + rest), records)
                        .reasons())
                .hasSize(2)
                .allMatch(reason -> reason.contains("no field 'a'"));
    }

    @Test
    void scalarItemsGoThroughATransform() {
        ResourceMapping resource = Mapped.resource(
                V, "", "pipeline: [{key: tags, pipeline: [{call: {" + UPPER + ", output: id}}, {vertex: v}]}]");

        assertThat(Mapped.json(resource, "{'tags':['x',null,'y']}").vertices)
                .containsExactly("v/X {'id':'X'}", "v/Y {'id':'Y'}");
    }

    @Test
    void aMissingInputOfAnIdIsTheColumnThatIsNamedAsMissing() {
        ResourceMapping resource =
                before("{vertex: v}", "{rename: {No: raw}}, {call: {" + UPPER + ", input: raw, output: id}}");

        assertThat(resource.expectedColumns().missing(List.of("a"))).containsExactly("No");
        assertThat(resource.expectedColumns().missing(List.of("no"))).isEmpty();
    }
}
