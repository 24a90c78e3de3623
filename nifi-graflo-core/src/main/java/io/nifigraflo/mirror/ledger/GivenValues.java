package io.nifigraflo.mirror.ledger;

import java.util.ArrayList;
import java.util.List;

/** The values that rows give one property of one element. The last one stands, and an earlier returns when it is let go. */
final class GivenValues {
    /** Any number of rows may disagree. The values of all but the last few are only counted. */
    private static final int MAX_KEPT = 8;

    private final List<Value> values = new ArrayList<>(1);
    private long rows;

    private record Value(Object value, long rows) {}

    void add(Object value) {
        rows++;
        values.removeIf(kept -> kept.rows() == 0);
        int position = positionOf(Claim.mark(value));
        long others = position < 0 ? 0 : values.remove(position).rows();
        values.add(new Value(value, others + 1));
        if (values.size() > MAX_KEPT) {
            values.removeFirst();
        }
    }

    void remove(String mark) {
        rows--;
        int position = positionOf(mark);
        if (position >= 0) {
            Value found = values.get(position);
            if (found.rows() <= 1 && values.size() > 1) {
                values.remove(position);
            } else {
                values.set(position, new Value(found.value(), Math.max(0, found.rows() - 1)));
            }
        }
    }

    private int positionOf(String mark) {
        for (int i = 0; i < values.size(); i++) {
            if (Claim.mark(values.get(i).value()).equals(mark)) {
                return i;
            }
        }
        return -1;
    }

    boolean isEmpty() {
        return rows <= 0;
    }

    Object current() {
        return values.getLast().value();
    }

    List<Object> encoded() {
        List<Object> parts = new ArrayList<>(List.of(rows));
        for (Value kept : values) {
            parts.add(kept.value());
            parts.add(kept.rows());
        }
        return parts;
    }

    static GivenValues decode(List<?> parts) {
        GivenValues given = new GivenValues();
        given.rows = (Long) parts.getFirst();
        for (int i = 1; i < parts.size(); i += 2) {
            given.values.add(new Value(parts.get(i), (Long) parts.get(i + 1)));
        }
        return given;
    }
}
