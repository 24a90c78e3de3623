package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.fault.Limits;
import io.nifigraflo.graph.Fields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tells whether PutGraph can read a graph record, which escapes and repeated columns can make far larger than its source. */
public final class GraphRecordSize {
    /** Leaves room for markers, keys and a reason. */
    private static final int MAX_CHARS = Limits.MAX_GRAPH_RECORD_CHARS - 65_536;

    private static final long MARKERS_AND_KEYS = 400;
    private static final int LONGEST_ESCAPE = 6;
    private static final int LONGEST_PLAIN_NUMBER = 24;

    public static final Fault TOO_LARGE = new Fault(
            String.format(
                    Locale.ROOT, "a vertex or edge of more than %,d characters as JSON", Limits.MAX_GRAPH_RECORD_CHARS),
            ", which is the limit");

    private GraphRecordSize() {}

    public static boolean fits(VertexRecord record) {
        return allAtMost(record.vertex().properties()) <= MAX_CHARS || exactly(record) <= MAX_CHARS;
    }

    public static boolean fits(EdgeRecord edge) {
        return atMost(edge) <= MAX_CHARS || exactly(edge) <= MAX_CHARS;
    }

    /** Whether they fit into one record together, as all that a mirror's row gives must. */
    public static boolean fit(List<GraphRecord> records) {
        long room = MAX_CHARS - MARKERS_AND_KEYS * records.size();
        long atMost = 0;
        for (GraphRecord record : records) {
            atMost += record instanceof VertexRecord vertex
                    ? allAtMost(vertex.vertex().properties())
                    : atMost((EdgeRecord) record);
        }
        return atMost <= room
                || records.stream().mapToLong(GraphRecordSize::exactly).sum() <= room;
    }

    private static long exactly(GraphRecord record) {
        return switch (record) {
            case VertexRecord vertex -> values(vertex.vertex().properties(), true);
            case EdgeRecord edge ->
                values(edge.properties(), true)
                        + values(edge.source().values(), true)
                        + values(edge.target().values(), true)
                        + value(edge.relation(), true);
        };
    }

    private static long atMost(EdgeRecord edge) {
        return allAtMost(edge.properties())
                + allAtMost(edge.source().values())
                + allAtMost(edge.target().values())
                + valueAtMost(edge.relation());
    }

    /** An upper bound that is quick for plain values. It runs for every record, so it must stay small enough to inline. */
    private static long allAtMost(Fields fields) {
        long chars = 0;
        for (int i = 0; i < fields.size(); i++) {
            chars += valueAtMost(fields.get(i));
        }
        return chars;
    }

    private static long valueAtMost(@Nullable Object value) {
        if (value instanceof String text) {
            return 3 + (long) LONGEST_ESCAPE * text.length();
        }
        return value == null || value instanceof Long || value instanceof Double
                ? 1 + LONGEST_PLAIN_NUMBER
                : value(value, false);
    }

    private static long values(Fields fields, boolean exactly) {
        long chars = 0;
        for (int i = 0; i < fields.size(); i++) {
            chars += value(fields.get(i), exactly);
        }
        return chars;
    }

    private static long value(@Nullable Object value, boolean exactly) {
        return switch (value) {
            case String text ->
                3
                        + (exactly
                                ? text.chars()
                                        .mapToLong(GraphRecordSize::escaped)
                                        .sum()
                                : (long) LONGEST_ESCAPE * text.length());
            case Fields object ->
                2 + values(object, exactly) + value(object.names().asList(), exactly);
            case List<?> items ->
                2 + items.stream().mapToLong(item -> value(item, exactly)).sum();
            case null, default -> 1 + String.valueOf(value).length();
        };
    }

    private static int escaped(int character) {
        return "\"\\\b\f\n\r\t".indexOf(character) >= 0 ? 2 : character < ' ' ? LONGEST_ESCAPE : 1;
    }
}
