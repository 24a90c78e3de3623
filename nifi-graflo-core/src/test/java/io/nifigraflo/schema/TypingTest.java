package io.nifigraflo.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.manifest.Property;
import io.nifigraflo.value.DecimalMark;
import io.nifigraflo.value.ValueType;
import io.nifigraflo.value.ValueType.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TypingTest {
    private static final DecimalMark COMMA = DecimalMark.ofFile(',');

    @Test
    void aHandMadeListIsSplitAndAConvertedOneStays() {
        Typing typing = typing(Scalar.STRING, true, null, "/");
        assertThat(typing.convertAgain("a/b", COMMA)).isEqualTo(List.of("a", "b"));
        assertThat(typing.convertAgain(List.of("a/b"), COMMA)).isEqualTo(List.of("a/b"));
    }

    @Test
    void aHandMadeDateFollowsTheFormatAndAConvertedOneStays() {
        assertThat(typing(Scalar.DATETIME, false, "yyyy/dd/MM", null).convertAgain("2031/04/03", COMMA))
                .isEqualTo("2031-03-04");
        Typing likeIso = typing(Scalar.DATETIME, false, "yyyy-dd-MM", null);
        assertThat(likeIso.convertAgain(likeIso.convert("2031-04-03", COMMA), COMMA))
                .isEqualTo("2031-03-04");
        assertThat(likeIso.convertAgain("2031-25-12", COMMA)).isEqualTo("2031-12-25");
    }

    @Test
    void textFollowsTheDecimalSeparatorAndANumberStays() {
        Typing typing = new Typing(new Property("p", ValueType.of(Scalar.DOUBLE)));
        assertThat(typing.convertAgain("1.234", COMMA)).isEqualTo(1234.0);
        assertThat(typing.convertAgain(1.234, COMMA)).isEqualTo(1.234);
    }

    private static Typing typing(Scalar scalar, boolean list, @Nullable String format, @Nullable String separator) {
        return new Typing(new Property("p", new ValueType(scalar, list, format, separator)));
    }
}
