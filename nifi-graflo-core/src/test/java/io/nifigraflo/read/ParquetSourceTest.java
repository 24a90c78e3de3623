package io.nifigraflo.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** PyArrow wrote the files. The one with all types has two row groups, and its columns take turns at the compressions. */
class ParquetSourceTest {
    @Test
    void valuesKeepTheirTypes() throws IOException {
        List<SourceRecord> records = read(file("types"), "id");

        assertThat(records).extracting(SourceRecord::fault).containsExactly(null, null, null);
        assertThat(records.get(0).fields()).isEqualTo(JsonValues.parse("""
                {"id": 9007199254740993, "big": 18446744073709551615, "count": 4294967295, "small": 0.1,
                 "price": -12345678901234567890.12, "open": true, "day": "1969-07-20", "time": "09:05:00",
                 "local": "1969-12-31T23:59:59.25", "instant": "2031-12-25T21:05:00Z",
                 "uuid": "00000000-0000-0000-0000-0000000000ff", "bytes": "/wA=", "tags": ["a", null],
                 "home": {"port": "Hull", "docks": [{"n": 1}, {"n": 2}]}, "crew": {"7": "Ann"}}
                """));
        assertThat(records.get(1).fields().toMap())
                .containsOnlyKeys("id", "open", "bytes", "tags", "home", "crew")
                .containsEntry("bytes", "oak")
                .containsEntry("tags", List.of())
                .containsEntry("crew", Fields.NONE);
        assertThat(records.get(2).fields().toMap()).isEqualTo(Map.of("id", 3L));
    }

    @Test
    void infinityRejectsItsRowIfItIsRead() throws IOException {
        assertThat(read(file("types"), "id", "small"))
                .extracting(SourceRecord::fault)
                .containsExactly(
                        null, null, "row 3: the column \"small\" has an infinite number, which cannot be stored");
    }

    @Test
    void aFileThatCannotBeReadIsRefusedByName() throws IOException {
        byte[] whole = file("types");
        byte[] encrypted = whole.clone();
        encrypted[3] = 'E';

        assertThatThrownBy(() -> read(whole, "key")).hasMessageContaining("the column \"key\" is missing");
        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 1), "id"))
                .hasMessageContaining("cut short")
                .hasMessageNotContaining(".spool");
        assertThatThrownBy(() -> read(encrypted, "id")).hasMessageContaining("is encrypted");
        assertThatThrownBy(() -> read(file("brotli"), "id")).hasMessageContaining("compressed with BROTLI");
        assertThatThrownBy(() -> Reading.read("part-0", whole)).hasMessageContaining("set type: parquet");
    }

    private static byte[] file(String name) throws IOException {
        try (InputStream in = ParquetSourceTest.class.getResourceAsStream("/parquet/" + name + ".parquet")) {
            return Objects.requireNonNull(in).readAllBytes();
        }
    }

    private static List<SourceRecord> read(byte[] bytes, String... columns) throws IOException {
        return Reading.read("a.parquet", new ByteArrayInputStream(bytes), FileFormat.DEFAULT, Reading.needing(columns));
    }
}
