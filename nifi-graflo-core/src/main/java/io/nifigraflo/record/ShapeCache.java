package io.nifigraflo.record;

import io.nifigraflo.graph.FieldNames;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was worked out for each shape of record, in bounded memory. Not safe for concurrent use. */
public final class ShapeCache<T> {
    private static final int MAX_NAMES = 50_000;

    private final Function<FieldNames, T> compute;
    private final Map<FieldNames, T> known = new HashMap<>();
    private int namesHeld;
    private @Nullable FieldNames lastShape;
    private @Nullable T last;

    public ShapeCache(Function<FieldNames, T> compute) {
        this.compute = compute;
    }

    public T get(FieldNames shape) {
        T found = last;
        if (found == null || !shape.equals(lastShape)) {
            found = known.get(shape);
            if (found == null) {
                found = remember(shape);
            }
            lastShape = shape;
            last = found;
        }
        return found;
    }

    private T remember(FieldNames shape) {
        if (namesHeld > MAX_NAMES) {
            known.clear();
            namesHeld = 0;
        }
        T computed = compute.apply(shape);
        known.put(shape, computed);
        namesHeld += shape.size() + 10;
        return computed;
    }
}
