package io.nifigraflo.value;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainDatesTest {
    @ParameterizedTest
    @CsvSource({
        "2000-02-29, 2000-02-29",
        "2031-12-31 23:59:59, 2031-12-31T23:59:59",
        "2031-05-02T00:00:00Z, 2031-05-02T00:00:00Z",
        "2100-02-29,",
        "2031-05-02T24:00:00,"
    })
    void readsTheDatesThatExist(String text, String stored) {
        assertThat(PlainDates.read(text)).isEqualTo(stored);
    }

    @Property(seed = "1", tries = 5000)
    void whatItReadsTheGeneralReaderReadsAlike(@ForAll("nearlyDates") String text) {
        String plain = PlainDates.read(text);

        assertThat(plain == null || plain.equals(DateSpellings.readAnySpelling(text)))
                .isTrue();
    }

    @Provide
    Arbitrary<String> nearlyDates() {
        return Combinators.combine(
                        Arbitraries.of("2024-02-29", "1900-02-28", "0001-10-30 19:59:09", "2031-12-31T23:00:50Z"),
                        Arbitraries.integers().between(0, 19),
                        Arbitraries.chars().with("0123456789-/:. TtZz\u0663"))
                .as((date, position, character) -> {
                    StringBuilder changed = new StringBuilder(date);
                    changed.setCharAt(position % date.length(), character);
                    return changed.toString();
                });
    }
}
