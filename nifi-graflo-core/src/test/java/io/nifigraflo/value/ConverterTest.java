package io.nifigraflo.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.value.ValueType.Scalar;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConverterTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    INT      | ` 007 `                        | 7
                    INT      | 12.0                           | 12
                    INT      | 1e+12                          | 1000000000000
                    INT      | 1.23456789012E+11              | 123456789012
                    INT      | 1e3                            | 1000
                    INT      | 1,234                          | 1234
                    INT      | 1.234.567                      | 1234567
                    INT      | 12,34,567                      | 1234567
                    INT      | \u22121\u00a0234               | -1234
                    UINT     | 21457000101005334643           | 21457000101005334643
                    FLOAT    | 33.6366996765137               | 33.6366996765137
                    DOUBLE   | 0.10000000000000001            | 0.1
                    DOUBLE   | 1.234                          | 1.234
                    DOUBLE   | 12,5                           | 12.5
                    DOUBLE   | 0,125                          | 0.125
                    DOUBLE   | 1,234.5                        | 1234.5
                    DOUBLE   | 1.234,5                        | 1234.5
                    DOUBLE   | 1'234.5                        | 1234.5
                    DOUBLE   | +.5E+1                         | 5.0
                    BOOL     | ` FALSE `                      | false
                    BOOL     | Yes                            | true
                    STRING   | ` 007 `                        | ` 007 `
                    UUID     | {0A1B2C3D00004000800000000000000F} | 0a1b2c3d-0000-4000-8000-00000000000f
                    DATETIME | 2031-12-25                     | 2031-12-25
                    DATETIME | 2031/4/3                       | 2031-04-03
                    DATETIME | 25/12/2031                     | 2031-12-25
                    DATETIME | 12/25/2031 12:05 am            | 2031-12-25T00:05:00
                    DATETIME | 04.04.2031                     | 2031-04-04
                    DATETIME | APRIL 3rd, 2031                | 2031-04-03
                    DATETIME | Thu, 25 Dec 2031 10:00:00 GMT  | 2031-12-25T10:00:00Z
                    DATETIME | 2031-06-01 01:00:00.250+0200   | 2031-06-01T01:00:00.25+02:00
                    DATETIME | 2031-06-01T01:00+00:00         | 2031-06-01T01:00:00Z
                    """)
    void commonSpellingsConvert(Scalar type, String text, String expected) {
        Converter converter = Converter.of(ValueType.of(type));
        Object converted = Objects.requireNonNull(converter.convert(text));
        assertThat(converted).hasToString(expected);
        assertThat(converter.convert(converted)).isEqualTo(converted);
        assertThat(converter.convert(expected)).isEqualTo(converted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    INT      | abc              | "abc" is not a number
                    INT      | 1.5              | not a whole number
                    INT      | 1.000            | decimal_separator
                    INT      | 1 2              | not a number
                    INT      | 1e999999999      | more than 1000 digits
                    INT      | 4.10235E+15      | lost its last digits
                    INT      | 4,10235E+15      | lost its last digits
                    UINT     | -1               | negative
                    DOUBLE   | 1,234            | decimal_separator
                    DATETIME | 36935            | format its cell as a date
                    DOUBLE   | 1,2,3            | not a number
                    DOUBLE   | NaN              | not a number
                    DOUBLE   | 1d               | not a number
                    DOUBLE   | 1e400            | too large
                    DOUBLE   | 1e-400           | more digits
                    DOUBLE   | 9007199254740993 | more digits
                    BOOL     | 2                | neither true nor false
                    UUID     | 1-1-1-1-1        | not a UUID
                    DATETIME | 03/04/2031       | format, such as dd/MM/yyyy
                    DATETIME | 1956528000       | epoch_seconds
                    DATETIME | 25/12/31         | format
                    DATETIME | 2031-02-30       | does not exist
                    """)
    void whatIsWrongOrAmbiguousIsRejected(Scalar type, String text, String reason) {
        assertThatThrownBy(() -> Converter.of(ValueType.of(type)).convert(text))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void theDecimalSeparatorSettlesNumbers() {
        Converter doubles = Converter.of(ValueType.of(Scalar.DOUBLE));
        DecimalMark comma = DecimalMark.ofFile(',');
        assertThat(doubles.convert("1,234", comma)).isEqualTo(1.234);
        assertThat(doubles.convert("1.234", comma)).isEqualTo(1234.0);
        assertThat(doubles.convert("1,234", DecimalMark.POINT)).isEqualTo(1234.0);
        assertThatThrownBy(() -> doubles.convert("1.5", comma)).hasMessageContaining("decimal_separator");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    dd/MM/yyyy          | 3/4/2031               | 2031-04-03
                    MM/dd/yyyy          | 03/04/2031             | 2031-03-04
                    MM/dd/yyyy          | 2031-04-03             | 2031-04-03
                    yyyyMMdd            | 20310403               | 2031-04-03
                    d MMMM yy HH:mm XXX | 3 APRIL 31 09:05 +05:30 | 2031-04-03T09:05:00+05:30
                    dd/MM/yy from 1930  | 03/04/85               | 1985-04-03
                    yyMMdd from 1930    | 290403                 | 2029-04-03
                    d/M/yy HH:mm z      | 25/7/31 10:00 UTC      | 2031-07-25T10:00:00Z
                    d/M/yy HH:mm z      | 25/7/31 10:00 EST      | 2031-07-25T10:00:00-05:00
                    d/M/yy HH:mm z      | 25/1/31 10:00 PDT      | 2031-01-25T10:00:00-07:00
                    d/M/yy HH:mm z      | 25/7/31 10:00 CET      | 2031-07-25T10:00:00+01:00
                    d/M/yy HH:mm z      | 25/7/31 10:00 BST      | 2031-07-25T10:00:00+01:00
                    d/M/yy HH:mm z      | 25/7/31 10:00 -06:00   | 2031-07-25T10:00:00-06:00
                    d/M/yy HH:mm z      | 25/7/31 10:00 GMT+02:00 | 2031-07-25T10:00:00+02:00
                    d/M/yy HH:mm VV     | 25/7/31 10:00 Europe/Paris | 2031-07-25T10:00:00+02:00
                    d/M/yy HH:mm zzzz   | 25/7/31 10:00 Eastern Daylight Time | 2031-07-25T10:00:00-04:00
                    d/M/yy HH:mm XX z   | 25/7/31 10:00 +0800 CST | 2031-07-25T10:00:00+08:00
                    epoch_seconds       | -0.5                   | 1969-12-31T23:59:59.5Z
                    epoch_millis        | 86400001               | 1970-01-02T00:00:00.001Z
                    """)
    void aFormatSettlesDates(String format, String text, String expected) {
        assertThat(Converter.of(new ValueType(Scalar.DATETIME, false, format, null))
                        .convert(text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    dd/MM/yy          | 25/12/85                            | from 1930
                    d/M/yy HH:mm z    | 25/7/31 10:00 IST                   | one offset
                    d/M/yy HH:mm z    | 25/1/31 10:00 CST                   | one offset
                    d/M/yy HH:mm zzzz | 25/7/31 10:00 Eastern Standard Time | one offset
                    d/M/yy HH:mm VV   | 26/10/31 02:30 Europe/Paris         | one offset
                    """)
    void aDateThatFitsItsFormatInTwoWaysIsRejected(String format, String text, String advice) {
        Converter converter = Converter.of(new ValueType(Scalar.DATETIME, false, format, null));
        assertThatThrownBy(() -> converter.convert(text)).hasMessageContainingAll(text, "ambiguous", advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
                    STRING # , # {oak,"red, tall elm"}      # ["oak", "red, tall elm"]
                    STRING # , # {oak}                      # ["oak"]
                    STRING #   # {}                         # []
                    STRING #   # {a,NULL,"NULL","b\\"c"}    # ["a", null, "NULL", "b\\"c"]
                    STRING # , # ['oak', "o'k", None]       # ["oak", "o'k", null]
                    STRING # | # ['a|b', 'caf\\xe9']        # ["a|b", "café"]
                    STRING #   # ('oak',)                   # ["oak"]
                    STRING # , # [oak, O'Neil]              # ["oak", "O'Neil"]
                    STRING # | # [oak|red, tall elm]        # ["oak", "red, tall elm"]
                    STRING # | # [a]|[b]                    # ["[a]", "[b]"]
                    DOUBLE # ; # {1.234,2}                  # [1.234, 2.0]
                    DOUBLE # ; # [1.234;2,5]                # [1234.0, 2.5]
                    INT    # ` ` # [100 200]                # [100, 200]
                    """)
    void listsInBracketsAreRead(Scalar type, @Nullable String separator, String text, String json) {
        assertThat(Converter.of(new ValueType(type, true, null, separator)).convert(text, DecimalMark.ofFile(',')))
                .isEqualTo(JsonValues.parse(json));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
                    STRING # , # {{a,b},{c,d}}
                    STRING # , # {"a": 1, "b": 2}
                    STRING # , # ['oak' 'elm']
                    STRING #   # [oak; elm]
                    INT    #   # [100 200]
                    """)
    void whatOnlyLooksLikeAListIsRejected(Scalar type, @Nullable String separator, String text) {
        Converter converter = Converter.of(new ValueType(type, true, null, separator));
        assertThatThrownBy(() -> converter.convert(text)).hasMessageContaining("write a JSON array");
    }

    @Test
    void onlyRoundedNumbersAreRefusedAsIds() {
        for (String id : List.of("4.10235E+15", "card_4,10235E+15", "4.1e+17", "4E+15", "4.10235E15")) {
            assertThatThrownBy(() -> RoundedNumbers.refuseAsId(id)).hasMessageContaining(id);
        }
        for (String id : List.of("4E15", "a3f9e12", "1.5E+03", "SIZE+12", "1.23456789012E+11")) {
            assertThatCode(() -> RoundedNumbers.refuseAsId(id)).doesNotThrowAnyException();
        }
    }

    @Test
    void millisecondsAreNotTakenForSeconds() {
        Converter seconds = Converter.of(new ValueType(Scalar.DATETIME, false, "epoch_seconds", null));
        assertThatThrownBy(() -> seconds.convert(1956528000000L)).hasMessageContaining("epoch_seconds");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%Y-%m-%d", "YYYY-MM-DD", "yyyy-mm-dd", "yyyy-MM-dd hh:mm", "HH:mm", "epoch"})
    void aFormatThatWouldLoseSomethingIsRefused(String format) {
        assertThatThrownBy(() -> Converter.checkFormat(format)).hasMessageContaining("is not a date format");
    }

    @Test
    void listsComeFromASeparatorOrJson() {
        Converter separated = Converter.of(new ValueType(Scalar.INT, true, null, "|"));
        Converter plain = Converter.of(new ValueType(Scalar.STRING, true, null, null));
        assertThat(separated.convert("1| 2||")).isEqualTo(List.of(1L, 2L));
        assertThat(separated.convert("[1, \"2\"]")).isEqualTo(List.of(1L, 2L));
        assertThat(plain.convert(List.of(1.5, "a"))).isEqualTo(List.of("1.5", "a"));
        assertThat(plain.convert("a")).isEqualTo(List.of("a"));
        assertThatThrownBy(() -> plain.convert("a;b")).hasMessageContaining("separator");
        assertThatThrownBy(() -> separated.convert("1|x")).hasMessage("item 2: \"x\" is not a number");
    }

    @Test
    void whiteSpaceIsNoValue() {
        assertThat(Converter.of(ValueType.of(Scalar.INT)).convert(" \u00a0")).isNull();
    }

    @Property(seed = "1")
    void everyDoubleSurvivesPrinting(@ForAll long seed) {
        Random random = new Random(seed);
        double number = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
        Converter converter = Converter.of(ValueType.of(Scalar.DOUBLE));
        assertThat(converter.convert(Double.toString(number))).isEqualTo(number);
        assertThat(converter.convert(
                        new BigDecimal(number).round(new MathContext(17)).toPlainString()))
                .isEqualTo(number);
        String brief = BigDecimal.valueOf(seed % 1_000_000_000_000_000L, random.nextInt(15))
                .toPlainString();
        assertThat(converter.convert(brief)).isEqualTo(Double.valueOf(brief));
    }

    @Property(seed = "2", tries = 3000)
    void anyTextIsRejectedOrGivesAValueThatStays(@ForAll Scalar type, @ForAll("jumbles") String text) {
        Converter converter = Converter.of(ValueType.of(type));
        Object converted;
        try {
            converted = converter.convert(text);
        } catch (BadValueException e) {
            assertThat(e.getMessage()).contains(text.strip());
            return;
        }
        if (converted != null) {
            assertThat(converter.convert(converted.toString())).isEqualTo(converted);
        }
    }

    @Provide
    Arbitrary<String> jumbles() {
        return Arbitraries.of("0", "1", "25", "234", "2031", ".", ",", "-", "/", " ", "e", "Dec", "T10:00", "Z")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }
}
