package io.nifigraflo.mirror.ledger;

import io.nifigraflo.mirror.row.ShortDigest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one row holds of one element.
 *
 * @param element the element's key in the ledger
 * @param values a {@linkplain #mark mark} of each value that the row gives it
 * @param lingers whether the row has let go, but its snapshot is still being written and may give the element elsewhere
 */
record Claim(String element, Hold hold, Map<String, String> values, boolean lingers) {
    private static final int LONGEST_PLAIN_MARK = 22;

    /** From the weakest to the strongest. The ledger keeps their ranks. */
    enum Hold {
        /** An edge of the row found it by a look-up, which never creates a vertex. */
        LOOKS_UP(1),

        /** An edge of the row names it. */
        POINTS(2),

        /** The row describes it. */
        GIVES(3);

        final int rank;

        Hold(int rank) {
            this.rank = rank;
        }

        static Hold ofRank(long rank) {
            return rank == LOOKS_UP.rank ? LOOKS_UP : rank == POINTS.rank ? POINTS : GIVES;
        }
    }

    /** A short text that tells a value from any other. */
    static String mark(Object value) {
        String text = value instanceof String plain ? "'" + plain : LedgerJson.text(value);
        return text.length() <= LONGEST_PLAIN_MARK ? text : "#" + ShortDigest.of(text);
    }

    Claim lingering() {
        return new Claim(element, hold, values, true);
    }

    List<Object> encoded() {
        List<Object> parts = new ArrayList<>(List.of(element, (lingers ? -1L : 1L) * hold.rank));
        values.forEach((name, mark) -> {
            parts.add(name);
            parts.add(mark);
        });
        return parts;
    }

    static Claim decode(List<?> parts) {
        long hold = (Long) parts.get(1);
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 2; i < parts.size(); i += 2) {
            values.put((String) parts.get(i), (String) parts.get(i + 1));
        }
        return new Claim((String) parts.getFirst(), Hold.ofRank(Math.abs(hold)), values, hold < 0);
    }
}
