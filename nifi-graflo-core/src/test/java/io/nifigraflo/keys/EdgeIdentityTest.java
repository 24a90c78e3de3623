package io.nifigraflo.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.json.JsonValues;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class EdgeIdentityTest {
    private static String key(String source, String relation, String properties) {
        Fields fields = (Fields) JsonValues.parse(properties.replace('\'', '"'));
        return new EdgeIdentity(fields.names(), null)
                .key(
                        new KeyDigest(),
                        new Vertex("person", source, Fields.NONE),
                        relation,
                        new Vertex("car", "5", Fields.NONE),
                        fields);
    }

    /** Worked out from the description in docs/storage.md, without this code. They must never change. */
    @Test
    void keysOfFormatOne() {
        assertThat(key("1", "owns", "{}")).isEqualTo("69d7dfacab33b91c7c0d7e5a7e600d3f");
        assertThat(key("1", null, "{}")).isEqualTo("dd3a96bf048ae88c5e6c9562156a500f");
        assertThat(key("1", "owns", "{'since':2021,'note':'é','gone':null}"))
                .isEqualTo("9677f77f060c00b38626ef28b45b4c7c");
        assertThat(key("1", "owns", "{'x':[1.50,null,{'b':true,'a':'" + "z".repeat(2000) + "'}]}"))
                .isEqualTo("4321ee99ca35d25a3cb073d87fb30599");
    }

    @Test
    void theOrderOfPropertiesAndTheKindOfAScalarTakeNoPart() {
        assertThat(key("1", "owns", "{'a':7,'b':'x'}")).isEqualTo(key("1", "owns", "{'b':'x','a':'7'}"));
    }

    @Property(seed = "1", tries = 200)
    void movingTextAcrossABorderChangesTheKey(
            @ForAll @Chars({'a', ',', '_'}) @StringLength(max = 4) String left,
            @ForAll @Chars({'a', ',', '_'}) @StringLength(min = 1, max = 4) String moved) {
        assertThat(key(left + moved, "r", "{}")).isNotEqualTo(key(left, moved + "r", "{}"));
    }
}
