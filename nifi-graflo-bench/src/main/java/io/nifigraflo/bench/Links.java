package io.nifigraflo.bench;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.nifigraflo.graph.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/**
 * Reads {@link Table#links} for the baselines, as a program that was written for this one file would. It knows the columns'
 * places, and remembers every vertex so that it gives none twice. It derives the same edge keys as the bundle.
 */
final class Links {
    private static final int KEY_BYTES = 16;

    private final MessageDigest sha256 = Sha256.newDigest();
    private final ByteBuffer keyed = ByteBuffer.allocate(1024);
    private final Map<String, Map<String, String>> notesByType = new HashMap<>();

    record Link(String key, String source, String relation, String target, LocalDate since, long messages) {}

    interface Sink {
        void vertex(String type, String id, String note);

        /** From a service to a queue. */
        void edge(Link link);
    }

    private Links() {}

    static void read(Path file, Sink sink) throws IOException {
        Links links = new Links();
        try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(file)) {
            rows.skipLines(1);
            for (CsvRecord row : rows) {
                links.vertex(row.getField(0), row.getField(1), row.getField(2), sink);
                links.vertex(row.getField(3), row.getField(4), row.getField(5), sink);
                sink.edge(links.edge(row));
            }
        }
    }

    private void vertex(String type, String id, String note, Sink sink) {
        if (!note.equals(
                notesByType.computeIfAbsent(type, absent -> new HashMap<>()).put(id, note))) {
            sink.vertex(type, id, note);
        }
    }

    private Link edge(CsvRecord row) {
        String source = row.getField(1);
        String target = row.getField(4);
        String relation = row.getField(6);
        LocalDate since = LocalDate.parse(row.getField(7));
        long messages = Long.parseLong(row.getField(8));
        String key = key(
                row.getField(0),
                source,
                relation,
                row.getField(3),
                target,
                "messages",
                Long.toString(messages),
                "since",
                row.getField(7));
        return new Link(key, source, relation, target, since, messages);
    }

    private String key(String... parts) {
        keyed.clear();
        for (String part : parts) {
            byte[] bytes = part.getBytes(StandardCharsets.UTF_8);
            keyed.putInt(bytes.length).put(bytes);
        }
        sha256.update(keyed.flip());
        return HexFormat.of().formatHex(sha256.digest(), 0, KEY_BYTES);
    }
}
