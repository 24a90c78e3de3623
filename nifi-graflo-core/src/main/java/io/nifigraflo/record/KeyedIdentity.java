package io.nifigraflo.record;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Values;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.DecimalMark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recovers a vertex's identity from its key, after a reader on the way has retyped it: 007 to 7, say. */
final class KeyedIdentity {
    private KeyedIdentity() {}

    /** The identity properties that go with the key. Rejects a record whose text says otherwise. */
    static Fields restore(VertexKind kind, String key, @Nullable Object[] arrived) {
        List<String> parts = VertexKeys.parts(key);
        boolean agrees = parts.size() == arrived.length;
        @Nullable Object[] identity = new Object[arrived.length];
        for (int i = 0; agrees && i < identity.length; i++) {
            identity[i] = kind.typing(kind.identity().get(i)).convertAgain(parts.get(i), DecimalMark.NONE);
            agrees = isRetyped(parts.get(i), arrived[i]);
        }
        if (!agrees || !key.equals(kind.key(identity))) {
            throw new Fault(
                            "a _key that is not that of its identity",
                            ": leave out " + Names.quoted(key) + " to have it derived from " + kind.identity())
                    .rejection();
        }
        return kind.identityProperties(identity);
    }

    /** Readers turn text into numbers and booleans, and trim it. */
    private static boolean isRetyped(String original, @Nullable Object arrived) {
        if (arrived == null) {
            return true;
        }
        String written = original.strip();
        if (written.equalsIgnoreCase(Values.text(arrived))) {
            return !(arrived instanceof String) || written.equals(arrived) || original.equals(arrived);
        }
        try {
            if (arrived instanceof Long whole) {
                // A long id may have been a double on the way, but never a float.
                return Double.compare(Double.parseDouble(written), whole.doubleValue()) == 0;
            }
            // Some readers narrow to a float.
            float narrowed = Float.parseFloat(written);
            return Float.compare(narrowed, Float.parseFloat(Values.text(arrived))) == 0
                    && (!(arrived instanceof String)
                            || written.length() > Values.text(arrived).length());
        } catch (NumberFormatException e) {
            return original.equals(arrived);
        }
    }
}
