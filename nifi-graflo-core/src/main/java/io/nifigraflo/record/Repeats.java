package io.nifigraflo.record;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Fingerprints;
import io.nifigraflo.graph.RecentVertices;
import io.nifigraflo.graph.ShapeCache;
import io.nifigraflo.json.JsonLines;
import org.jspecify.annotations.Nullable;

/**
 * Spots a vertex that one file gives again with the values that it last gave it, as a table of edges may in every row.
 * To write those again would change nothing. Not safe for concurrent use.
 */
public final class Repeats {
    private static final int MAX_BYTES = 8 << 20;

    // These stand where a text's length would.
    private static final long NULL = -1;
    private static final long WHOLE_NUMBER = -2;
    private static final long OTHER = -3;

    private final ShapeCache<Long> shapes =
            new ShapeCache<>(names -> Fingerprints.with(Fingerprints.START, JsonLines.text(names.asList())));
    private @Nullable RecentVertices given;

    /** Part of each fingerprint, so that to forget all takes no new table. A file may ask for that in every row. */
    private long timesForgotten;

    /** To be asked of each vertex that is written, in order. It may miss a repeat. */
    public boolean isRepeat(VertexRecord record) {
        if (record.lookup() != null) {
            // Its values may land on any vertex.
            forgetAll();
            return false;
        }
        if (given == null) {
            given = new RecentVertices(MAX_BYTES);
        }
        long fingerprint = fingerprint(record.properties());
        return given.put(record.vertex().type(), record.vertex().key(), fingerprint) == fingerprint;
    }

    public void forgetAll() {
        timesForgotten++;
    }

    private long fingerprint(Fields properties) {
        long result = Fingerprints.with(shapes.get(properties.names()), timesForgotten);
        for (int i = 0; i < properties.size(); i++) {
            Object value = properties.get(i);
            if (value instanceof String text) {
                result = Fingerprints.with(result, text);
            } else if (value instanceof Long number) {
                result = Fingerprints.with(Fingerprints.with(result, WHOLE_NUMBER), number);
            } else if (value == null) {
                result = Fingerprints.with(result, NULL);
            } else {
                result = Fingerprints.with(Fingerprints.with(result, OTHER), JsonLines.text(value));
            }
        }
        return result;
    }
}
