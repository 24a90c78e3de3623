package io.nifigraflo.record;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds {@code _record} and {@code _reason} to a record that leaves with a fault, and takes them off when it is fed in
 * again. The record's own fields of those names travel with one more underscore. Not safe for concurrent use.
 */
public final class FaultRecords {
    private static final Pattern MARKER_LIKE = Pattern.compile("_+(record|reason)");
    private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,17}");

    private final boolean fedBack;
    private final ShapeCache<FieldNames> marked = new ShapeCache<>(FaultRecords::markedNames);
    private final ShapeCache<Unmarking> unmarkings = new ShapeCache<>(Unmarking::new);

    /** A record with its number in the file that it first came in. */
    public record Numbered(long number, Fields fields, boolean hadReason) {}

    /** Unless the file is known to be {@code fedBack}, only a record with both markers counts as such. */
    public FaultRecords(boolean fedBack) {
        this.fedBack = fedBack;
    }

    public Fields mark(Numbered record, @Nullable String reason) {
        Fields fields = record.fields();
        @Nullable Object[] values = new Object[fields.size() + 2];
        for (int i = 0; i < fields.size(); i++) {
            values[i] = fields.get(i);
        }
        values[fields.size()] = record.number();
        values[fields.size() + 1] = reason;
        return new Fields(marked.get(fields.names()), values);
    }

    /** The record without markers, and its first number if it has one, else its position. */
    public Numbered unmark(Fields fields, long position) {
        Unmarking layout = unmarkings.get(fields.names());
        if (layout.number < 0 || (layout.reason < 0 && !fedBack)) {
            return new Numbered(position, fields, false);
        }
        String number = String.valueOf(fields.get(layout.number));
        if (!NUMBER.matcher(number).matches()) {
            return new Numbered(position, fields, false);
        }
        @Nullable Object[] values = new Object[layout.kept.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = fields.get(layout.kept[i]);
        }
        boolean hadReason = layout.reason >= 0 && fields.get(layout.reason) != null;
        return new Numbered(Long.parseLong(number), new Fields(layout.names, values), hadReason);
    }

    private static FieldNames markedNames(FieldNames own) {
        List<String> names = new ArrayList<>();
        own.asList().forEach(name -> names.add(MARKER_LIKE.matcher(name).matches() ? "_" + name : name));
        names.addAll(List.of(Markers.RECORD, Markers.REASON));
        return new FieldNames(names);
    }

    private static final class Unmarking {
        final int number;
        final int reason;
        final int[] kept;
        final FieldNames names;

        Unmarking(FieldNames shape) {
            number = shape.indexOf(Markers.RECORD);
            reason = shape.indexOf(Markers.REASON);
            kept = IntStream.range(0, number < 0 ? 0 : shape.size())
                    .filter(position -> position != number && position != reason)
                    .toArray();
            names = new FieldNames(IntStream.of(kept)
                    .mapToObj(shape::get)
                    .map(name -> MARKER_LIKE.matcher(name).matches() ? name.substring(1) : name)
                    .toList());
        }
    }
}
