package io.nifigraflo.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class VertexKeysTest {

    /** They must never change. */
    @Test
    void keysOfFormatOne() {
        assertThat(List.of("007", "a_b-c.d@e", "a b", "a/b", "a=20b", "浙A1").stream()
                        .map(VertexKeys::of))
                .containsExactly("007", "a_b-c.d@e", "a=20b", "a=2Fb", "a=3D20b", "=E6=B5=99A1");
        assertThat(List.of(7L, 7.0, 1e21, -0.5, new BigDecimal("1.10"), true).stream()
                        .map(VertexKeys::of))
                .containsExactly("7", "7", "1000000000000000000000", "-0.5", "1.1", "true");
        assertThat(VertexKeys.ofAll(Arrays.asList("a,b", null, 3L))).isEqualTo("a=2Cb,,3");
        assertThat(VertexKeys.of("x".repeat(254))).isEqualTo("x".repeat(254));
        assertThat(VertexKeys.of("é".repeat(43)))
                .isEqualTo("!bfaa1e2392d0e13045799c0dcc12aa89167b07e63bb839135d05f26fac94c88f");
    }

    @Property(seed = "1", tries = 500)
    void aKeyIsLegalAndGivesItsIdentityBack(@ForAll("identities") List<String> identity) {
        String key = VertexKeys.ofAll(identity);

        assertThat(VertexKeys.isLegal(key)).isTrue();
        assertThat(VertexKeys.parts(key)).isEqualTo(identity);
    }

    @Property(seed = "2", tries = 200)
    void longIdentitiesStayLegalAndDistinct(@ForAll("identities") List<String> identity) {
        String start = "x".repeat(300) + identity.getFirst();

        assertThat(List.of(VertexKeys.of(start), VertexKeys.of(start + "x")))
                .doesNotHaveDuplicates()
                .allMatch(VertexKeys::isLegal);
    }

    @Provide
    Arbitrary<List<String>> identities() {
        return Arbitraries.strings()
                .withChars("a0_,=%+!: /é浙\n")
                .ofMinLength(1)
                .ofMaxLength(8)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }
}
