package io.nifigraflo.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JsonLinesTest {
    private static String written(List<Fields> records, boolean keepsNulls) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonLines lines = new JsonLines(out, keepsNulls)) {
            for (Fields record : records) {
                lines.write(record);
            }
        }
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void writesEveryKindOfValue() throws IOException {
        Fields record = new Fields(FieldNames.of("none", "a\"b", "all"), new Object[] {
            null,
            "é\n",
            Arrays.asList(1L, 1e21, true, null, new BigDecimal("21457000101005334643"), Fields.NONE, List.of())
        });
        String rest = "\"a\\\"b\":\"é\\n\",\"all\":[1,1.0E21,true,null,21457000101005334643,{},[]]}\n";

        assertThat(written(List.of(record), false)).isEqualTo("{" + rest);
        assertThat(written(List.of(record), true)).isEqualTo("{\"none\":null," + rest);
    }

    @Test
    void anyCharacterIsWrittenAsJacksonWouldAtAnyPlaceInAText() {
        for (char character = 0; character < 0x300; character++) {
            for (int place = 0; place < 17; place++) {
                String text = "x".repeat(place) + character + "y".repeat(place % 3);

                assertThat(JsonLines.text(text))
                        .isEqualTo(
                                '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"');
            }
        }
    }

    @Property(seed = "1", tries = 100)
    void anyTextComesBackAcrossTheBuffersBorders(@ForAll("texts") List<String> texts) throws IOException {
        List<Fields> records =
                texts.stream().map(text -> Fields.of(Map.of("k", text))).toList();

        assertThat(written(records, false).lines().map(JsonValues::parse)).containsExactlyElementsOf(records);
    }

    @Provide
    Arbitrary<List<String>> texts() {
        Arbitrary<String> ending = Arbitraries.of("", "\"", "\\", "\r\n", "\u0000", "\u007f", "浙", "😀");
        return Arbitraries.integers()
                .between(0, 20_000)
                .flatMap(length -> ending.map(end -> "x".repeat(length) + end))
                .list()
                .ofMaxSize(8);
    }
}
