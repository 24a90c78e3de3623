package io.nifigraflo.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdentityDigestTest {

    @Test
    void digestsEqualGraFlos() {
        assertThat(IdentityDigest.of(Fields.of(Map.of("town", "Oakby", "street", "Mill Lane"))))
                .isEqualTo("be58a79f62a9fe7f5c22a688b1c82fa9b0e225ca52fb980dad0fe404110c9172");
        assertThat(IdentityDigest.of(Fields.of(Map.of("year", 2030L, "nest", "Nîmes", "_branch", "nest"))))
                .isEqualTo("a11bfafcde485edc61a3169aa248bfb741f57ad03f202bb527019ffa93963ff0");
    }

    @Test
    void valuesAreWrittenAsPythonWritesThem() {
        Object value = JsonValues.parse("""
                {"😀": null, "\\uffee": [1.0, 0.00001, 0.0001, 1e15, 1e16, -1.5e300, 0.0, true], "a": "\\"\\n\\u007f"}""");
        assertThat(IdentityDigest.json(value)).isEqualTo("""
                {"a": "\\"\\n\\u007f", "\\uffee": [1.0, 1e-05, 0.0001, 1000000000000000.0, 1e+16, -1.5e+300, 0.0, true], \
                "\\ud83d\\ude00": null}""");
    }
}
