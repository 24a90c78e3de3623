package io.nifigraflo.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyFunctionsTest {
    private static @Nullable Object call(String name, String params, Object... inputs) {
        Fields given = (Fields) JsonValues.parse(params.replace('\'', '"'));
        return Functions.resolve("graflo.util.transform", name, given).apply(Arrays.asList(inputs));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            normalized_key  | {'strip_prefix':'FC-'}                | ` FC-Oak `          | oak
            normalized_key  | {'strip_prefix':'FC-'}                | fc-Straße           | fc-strasse
            normalized_key  | {'strip_chars':'#','casefold':false}  | #Oak##              | Oak
            normalized_key  | {}                                    | ΟΔΟΣ ı              | οδοσ ı
            normalized_key  | {}                                    | ` `                 |
            affix_gated_key | {'prefix':'ab','suffix':'bc'}         | abXbc               | x
            affix_gated_key | {'prefix':'ab','suffix':'bc'}         | abc                 |
            tagged_key      | {'tag':'north'}                       | ` 7`                | north:7
            tagged_key      | {'tag':null}                          | 7                   | 7
            normalize_label | {}                                    | ` Oakby_Town F.C.`  | oakby town f c
            normalize_label | {}                                    | ﬁeld №５            | field no5
            """)
    void aKeyIsMadeAlike(String name, String params, String input, String expected) {
        assertThat(call(name, params, input)).isEqualTo(expected);
    }

    @Test
    void aGateLetsAValueThroughByItsPrefix() {
        assertThat(call("gated_normalized_key", "{'prefix':'n'}", "north", " Oak"))
                .isEqualTo("oak");
        assertThat(call("gated_normalized_key", "{'prefix':'n'}", " north", "Oak"))
                .isNull();
        assertThat(call("gated_normalized_key", "{}", "", "Oak")).isEqualTo("oak");
    }

    @Test
    void coalescingKeepsTheFirstValueAsItIs() {
        Fields record = Fields.of(Map.of("a", " ", "B", 7L, "c", "x"));
        assertThat(call("coalesce_fields", "{'fields':['z','a','b','c']}", record))
                .isEqualTo(7L);
    }

    @Test
    void aTagMustBeGiven() {
        assertThatThrownBy(() -> call("tagged_key", "{}", "7")).hasMessageContaining("\"tag\" is required");
    }
}
