package io.nifigraflo.manifest.parse;

import static io.nifigraflo.manifest.parse.Samples.parse;
import static io.nifigraflo.manifest.parse.Samples.steps;
import static io.nifigraflo.manifest.parse.Samples.withModel;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.function.TransformFunction;
import io.nifigraflo.manifest.Step;
import io.nifigraflo.manifest.Step.Invocation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallReadingTest {
    private static final String UPPER = "module: nifi_graflo, foo: upper, ";

    private static Step step(String keys) {
        return parse(withModel("""
                transforms: [{name: part, module: graflo.util.transform, foo: split_keep_part,
                              params: {sep: '-', keep: 0}, input: a, output: b},
                             {name: strip, module: graflo.util.transform, foo: remove_prefix}],
                resources: [{name: r, pipeline: [{call: {""" + keys + "}}]}]"))
                .resources()
                .getFirst()
                .pipeline()
                .getFirst();
    }

    private static String spell(Invocation invocation) {
        return String.join("+", invocation.inputs()) + ">" + String.join("+", invocation.outputs());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            use: part                                                      | a>b
            use: part, input: c                                            | c>b
            use: part, output: [c, d]                                      | a>c+d
            use: part, input_groups: [c, [d]]                              | c>c d>d
            use: strip, params: {prefix: x}, input: a                      | a>a
            module: builtins, foo: int, input: [a, b], strategy: each      | a>a b>b
            use: part, input: [a, b], output: [c, d], strategy: each       | a>c b>d
            use: part, input_groups: [[a], [b]], output: [c, d]            | a>c b>d
            use: part, input_groups: [[a], [b]], output_groups: [[c, d], e] | a>c+d b>e
            input: [a, b], output: [c, d]                                  | a>c b>d
            module: nifi_graflo, foo: constant, params: {value: 1}, output: a | >a
            module: nifi_graflo, foo: first_non_empty, input: [a, b], output: c | a+b>c
            """)
    void inputsAndOutputsBecomeInvocations(String keys, String expected) {
        assertThat(((Step.Call) step(keys)).invocations().stream().map(CallReadingTest::spell))
                .containsExactly(expected.split(" ", -1));
    }

    @Test
    void paramsAreReplacedWhole() {
        assertThat(((Step.Call) step("use: part")).function().apply(List.of("a-b/c")))
                .isEqualTo("a");
        assertThat(((Step.Call) step("use: part, params: {sep: /}")).function().apply(List.of("a-b/c")))
                .isEqualTo("c");
    }

    @Test
    void textualParamsKeepTheirText() {
        Step.Call suffix =
                (Step.Call) step("module: graflo.util.transform, foo: remove_suffix, params: {suffix: .0}, input: a");
        assertThat(suffix.function().apply(List.of("120.0"))).isEqualTo("120");
        Step.Call fallback = (Step.Call) step("module: nifi_graflo, foo: first_non_empty, input: [a, b], output: c,"
                + " params: {null_values: [NULL, -1.0], default: 0.5}");
        assertThat(fallback.function().apply(List.of("NULL", "-1.0"))).isEqualTo(0.5);
    }

    @Test
    void strategyAllTakesTheRecord() {
        assertThat(((Step.Call) step("module: builtins, foo: str, strategy: all, output: a")).takesRecord())
                .isTrue();
        assertThat(((Step.Call) step("use: part")).takesRecord()).isFalse();
    }

    @Test
    void belowADescendACallNeedsNoInput() {
        Step.Descend descend = (Step.Descend)
                steps("{key: k, apply: [{call: {" + UPPER + "output: id}}]}").getFirst();
        assertThat(((Step.Call) descend.pipeline().getFirst()).invocations())
                .containsExactly(new Invocation(List.of(), List.of("id")));
    }

    @Test
    void dressNeedsNoFunction() {
        assertThat(step("input: a, dress: {key: k, value: v}"))
                .isEqualTo(new Step.Dress("copy", TransformFunction.IDENTITY, "a", "k", "v"));
        assertThat(((Step.Dress) step("use: part, dress: {key: k, value: v}")).name())
                .isEqualTo("split_keep_part");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            null                           | []     | true
            {mode: all}                    | []     | true
            a                              | [a]    | false
            [a, b]                         | [a, b] | false
            {mode: include, names: [a]}    | [a]    | false
            {mode: exclude, names: [a]}    | [a]    | true
            """)
    void keysAreSelected(String keys, String names, boolean exclude) {
        Step.CallOnKeys call = (Step.CallOnKeys) step("use: part, target: keys, keys: " + keys);
        assertThat(call.keys()).hasToString(names);
        assertThat(call.exclude()).isEqualTo(exclude);
    }
}
