package io.nifigraflo.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValuesTest {

    @Test
    void aNumberTakesTheSmallestFormThatLosesNoDigit() {
        assertThat(Values.number(new BigDecimal("9007199254740993"))).isEqualTo(9007199254740993L);
        assertThat(Values.number(new BigDecimal("0.1"))).isEqualTo(0.1);
        assertThat(Values.number(new BigDecimal("21457000101005334643"))).isInstanceOf(BigDecimal.class);
        assertThat(Values.number(new BigDecimal("0.12345678901234567891"))).isInstanceOf(BigDecimal.class);
        assertThatThrownBy(() -> Values.number(new BigDecimal("1e999999999")))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void aLaterNullNeverErasesAValue() {
        Fields earlier = Fields.of(Map.of("a", 1L, "b", 2L));
        Fields later = new Fields(FieldNames.of("c", "b", "a"), new Object[] {3L, null, 4L});

        assertThat(earlier.updatedWith(later).toMap()).isEqualTo(Map.of("a", 4L, "b", 2L, "c", 3L));
    }
}
