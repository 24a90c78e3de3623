package io.nifigraflo.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.value.DecimalMark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
    private static final Map<String, String> MODULES =
            Map.of("graflo", "graflo.util.transform", "python", "builtins", "ours", "nifi_graflo");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    graflo.split_keep_part | {} | ["a/b/c"] | "c"
                    graflo.split_keep_part | {"sep": ".", "keep": [0, -1]} | ["a.b.c"] | "a.c"
                    graflo.remove_prefix | {"prefix": "a"} | ["aab"] | "ab"
                    graflo.remove_suffix | {"suffix": ".tif"} | ["a.png"] | "a.png"
                    graflo.camel_to_snake | {} | ["InkHTTPCodeID"] | "ink_http_code_id"
                    graflo.snake_to_camel | {} | ["_paper_size_id_"] | "_paperSizeId_"
                    graflo.snake_to_camel | {"upper_first": true} | ["INK_TINT"] | "InkTint"
                    graflo.round_str | {"ndigits": 2} | ["2.675"] | 2.67
                    graflo.round_str | {} | ["2.5"] | 2
                    graflo.try_int | {} | ["042"] | 42
                    graflo.try_int | {} | [3.9] | 3
                    graflo.try_int | {} | ["3.9"] | "3.9"
                    graflo.parse_date_standard | {} | ["2031-02-09"] | [2031, 2, 9]
                    graflo.parse_date_conf | {} | [20310209] | [2031, 2, 9]
                    graflo.parse_date_standard_to_epoch | {} | ["1970-01-02"] | 86400.0
                    graflo.parse_date_yahoo | {} | ["2031-02-09"] | "2031-02-09T12:00:00Z"
                    graflo.parse_date_ibes | {} | ["20310209", "07:05:00"] | "2031-02-09T07:05:00Z"
                    graflo.parse_date_reference | {} | ["1987, March 3rd"] | 1987
                    graflo.parse_date_reference | {} | ["1990s"] | 1990
                    graflo.parse_date_reference | {} | ["undated"] | "undated"
                    graflo.standardize | {} | ["Moss, A. B."] | "Moss,AB"
                    graflo.cast_ibes_analyst | {} | ["MOSS/AB"] | ["MOSS", "A"]
                    graflo.cast_ibes_analyst | {} | ["MOSS"] | ["MOSS", ""]
                    graflo.parse_multi_item | {"mapper": {"n": "name"}, "direct": ["age"]} | ["['n:A,age:3', 'n:B']"] | {"name": ["A", "B"], "age": ["3", null]}
                    graflo.pick_unique_dict | {} | [[{"a": 1}, {"a": 1}, {"a": 2}]] | [{"a": 1}, {"a": 2}]
                    graflo.clear_first_level_nones | {"keys_keep_nones": ["b"]} | [[{"a": "", "b": "", "c": 0}]] | [{"b": "", "c": 0}]
                    python.int | {} | [" 7 "] | 7
                    python.float | {} | [7] | 7.0
                    python.str | {} | [7] | "7"
                    python.bool | {} | ["false"] | false
                    ours.prefix | {"prefix": "u_"} | [7] | "u_7"
                    ours.template | {"template": "{{{b}-{a}-{b}}}"} | [1, 2] | "{1-2-1}"
                    ours.template | {"template": "{1}{0}"} | [1, 2] | "21"
                    ours.regex_replace | {"pattern": " \\\\(\\\\d{4}\\\\)$"} | ["Tide (1995)"] | "Tide"
                    ours.regex_replace | {"pattern": "(a)(b)", "replacement": "\\\\2$1\\\\$"} | ["abab"] | "ba$ba$"
                    ours.regex_extract | {"pattern": "-(\\\\w+)"} | ["a-é1 b"] | "é1"
                    ours.regex_extract | {"pattern": "(?<n>x)", "group": "n"} | ["a"] | null
                    ours.split | {} | ["a, b,,"] | ["a", "b"]
                    ours.split | {} | ["['a', 'b, c']"] | ["a", "b, c"]
                    ours.split | {} | ["[1, 2]"] | ["1", "2"]
                    ours.trim | {} | [" a "] | "a"
                    ours.lower | {} | ["TITLE"] | "title"
                    ours.upper | {} | ["title"] | "TITLE"
                    ours.first_non_empty | {"null_values": ["-"]} | [null, " ", "-", 0] | 0
                    ours.first_non_empty | {"default": "x"} | [null] | "x"
                    ours.map_values | {"values": {"1": "one"}} | [1] | "one"
                    ours.map_values | {"values": {"1": "one"}} | [2] | 2
                    ours.map_values | {"values": {"1": "one"}, "default": "many"} | [2] | "many"
                    ours.constant | {"value": true} | [] | true
                    """)
    void functionsGiveTheirResults(String name, String params, String arguments, String expected) {
        Object result = resolve(name, params).apply(new ArrayList<@Nullable Object>(Inputs.list(json(arguments))));
        assertThat(result instanceof TransformFunction.Tuple tuple ? tuple.values() : result)
                .isEqualTo(JsonValues.parse(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    os.system | {} | unknown module "os"
                    ours.prefx | {} | did you mean "prefix"?
                    graflo.trim | {} | it is in the module "nifi_graflo"
                    ours.prefix | {} | prefix: the parameter "prefix" is required
                    graflo.round_str | {"ndigit": 1} | did you mean "ndigits"?
                    graflo.round_str | {"ndigits": "x"} | must be a whole number
                    ours.template | {"template": "{a"} | without a partner
                    ours.regex_replace | {"pattern": "("} | must be a regular expression
                    ours.regex_replace | {"pattern": "a", "replacement": "$1"} | No group 1
                    ours.regex_extract | {"pattern": "a", "group": 1} | from 0 to 0
                    """)
    void aWrongCallIsRefusedWhenResolved(String name, String params, String reason) {
        assertThatThrownBy(() -> resolve(name, params))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void unfitInputsAreRejected() {
        assertThatThrownBy(() -> call(resolve("graflo.split_keep_part", "{\"keep\": 2}"), "a/b"))
                .hasMessageContaining("no part 2");
        assertThatThrownBy(() -> call(resolve("graflo.parse_date_conf", "{}"), "20310230"))
                .hasMessageContaining("does not exist");
        assertThatThrownBy(() -> call(resolve("graflo.parse_date_yahoo", "{}"), "n/a"))
                .hasMessageContaining("is not a date");
        assertThatThrownBy(() -> resolve("graflo.parse_date_ibes", "{}")
                        .apply(Arrays.<@Nullable Object>asList("20310209", "noon")))
                .hasMessageContaining("is not a time");
        assertThatThrownBy(() -> call(resolve("ours.lower", "{}"), List.of())).hasMessage("a list is not text");
    }

    @Test
    void aRunawayPatternRejectsTheValue() {
        assertThatThrownBy(() -> call(resolve("ours.regex_extract", "{\"pattern\": \"(.*a){20}b\"}"), "a".repeat(100)))
                .hasMessageContaining("too many steps");
        assertThatThrownBy(() -> call(resolve("ours.regex_extract", "{\"pattern\": \"(a|b)*\"}"), "ab".repeat(500_000)))
                .hasMessageContaining("too long");
    }

    @Test
    void castsReadJsonTextAndFollowTheDecimalSeparator() {
        assertThat(call(Functions.cast("set"), "[1, 1, 2]")).isEqualTo(List.of(1L, 2L));
        assertThat(call(Functions.cast("list"), "abc")).isEqualTo(List.of("abc"));
        assertThat(call(Functions.cast("list"), "{a,b}")).isEqualTo(List.of("a", "b"));
        assertThat(call(Functions.cast("dict"), "{\"a\": 1}")).isEqualTo(Fields.of(Map.of("a", 1L)));
        assertThat(Functions.cast("float").apply(List.of("1.234"), DecimalMark.ofFile(',')))
                .isEqualTo(1234.0);
        assertThatThrownBy(() -> Functions.cast("flaot")).hasMessageContaining("did you mean \"float\"?");
    }

    private static TransformFunction resolve(String name, String params) {
        String[] parts = name.split("\\.", 2);
        return Functions.resolve(MODULES.getOrDefault(parts[0], parts[0]), parts[1], Inputs.object(json(params)));
    }

    private static Object json(String text) {
        return Objects.requireNonNull(JsonValues.parse(text));
    }

    private static @Nullable Object call(TransformFunction function, Object argument) {
        return function.apply(Arrays.<@Nullable Object>asList(argument));
    }
}
