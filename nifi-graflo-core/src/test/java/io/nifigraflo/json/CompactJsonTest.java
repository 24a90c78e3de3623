package io.nifigraflo.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import io.nifigraflo.fault.BadValueException;
import io.nifigraflo.graph.Fields;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the quick reader takes, it must read as Jackson does. */
class CompactJsonTest {
    private static final List<String> SCALARS = List.of(
            "\"\"",
            "\"a\"",
            "\"ab\"",
            "\"é}\"",
            "true",
            "false",
            "null",
            "0",
            "-0",
            "7",
            "-12",
            "0.0",
            "-0.0",
            "2.50",
            "0.1",
            "9999999999999999",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
            "0.30000000000000004",
            "0.1234567890123456789",
            "1" + "0".repeat(400) + ".5");
    private static final String DAMAGE = "{}[]\",:\\ \t\0-+.019eEtnua\ud83d";

    private final Random random = new Random(1);

    private String value(int depth) {
        return switch (depth > 3 ? 2 : random.nextInt(8)) {
            case 0 -> object(depth + 1);
            case 1 ->
                IntStream.range(0, random.nextInt(3))
                        .mapToObj(i -> value(depth + 1))
                        .collect(joining(",", "[", "]"));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    private String object(int depth) {
        return Stream.of("a", "ab", "b", "")
                .filter(name -> random.nextBoolean())
                .map(name -> '"' + name + "\":" + value(depth))
                .collect(joining(",", "{", "}"));
    }

    private String damaged(String line) {
        int place = random.nextInt(line.length());
        String added = random.nextBoolean() ? "" : "" + DAMAGE.charAt(random.nextInt(DAMAGE.length()));
        return line.substring(0, place) + added + line.substring(place + random.nextInt(2));
    }

    private static Fields read(JsonValues reader, String line) {
        return reader.readCompact(("}" + line).toCharArray(), 1, line.length());
    }

    /** With nulls, in order, and with the class of each number. */
    private static Object exactly(Object value) {
        return switch (value) {
            case null -> "null";
            case Fields object ->
                List.of(
                        object.names(),
                        IntStream.range(0, object.size())
                                .mapToObj(i -> exactly(object.get(i)))
                                .toList());
            case List<?> items -> items.stream().map(CompactJsonTest::exactly).toList();
            default -> value;
        };
    }

    @Test
    void itTakesEveryCompactLine() {
        JsonValues reader = new JsonValues(JsonLimits.GRAPH);
        for (int i = 0; i < 5000; i++) {
            String line = object(0);

            assertThat(exactly(read(reader, line))).as(line).isEqualTo(exactly(JsonValues.parse(line)));
        }
    }

    @Test
    void itTakesNoDamagedLineThatJacksonRefusesOrReadsOtherwise() {
        JsonValues reader = new JsonValues(JsonLimits.GRAPH);
        int taken = 0;
        for (int i = 0; i < 50_000; i++) {
            String line = damaged(object(0));
            Fields quick;
            try {
                quick = read(reader, line);
            } catch (BadValueException repeatedKey) {
                assertThatThrownBy(() -> JsonValues.parse(line)).as(line).hasMessage(repeatedKey.getMessage());
                continue;
            }
            if (quick != null) {
                assertThat(exactly(quick)).as(line).isEqualTo(exactly(JsonValues.parse(line)));
                taken++;
            }
        }
        assertThat(taken).isBetween(10_000, 40_000);
    }

    @Test
    void aKeyWithAQuoteIsNotTakenForItsBareCharacters() throws IOException {
        JsonValues reader = new JsonValues(JsonLimits.GRAPH);
        try (JsonParser parser = JsonValues.FACTORY.createParser("{\"a\\\"b\":1}")) {
            parser.nextToken();
            reader.read(parser);
        }

        assertThat(read(reader, "{\"a\"b\":1}")).isNull();
    }
}
