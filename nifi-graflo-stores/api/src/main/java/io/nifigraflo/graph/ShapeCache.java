package io.nifigraflo.graph;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what was worked out for each shape of record, in bounded memory. Not safe for concurrent use. */
public final class ShapeCache<T> {
    private static final int MAX_NAMES = 50_000;
    private static final int RECENT = 8;

    private final Function<FieldNames, T> compute;
    private final Map<FieldNames, T> known = new HashMap<>();
    private int namesHeld;

    /** The last few instances asked about, which are found without comparing a name. */
    private @Nullable Recent<T> recent;

    private int recentCount;

    private record Recent<T>(
            FieldNames shape, T value, @Nullable Recent<T> earlier) {}

    public ShapeCache(Function<FieldNames, T> compute) {
        this.compute = compute;
    }

    @SuppressWarnings("ReferenceEquality")
    public T get(FieldNames shape) {
        for (Recent<T> each = recent; each != null; each = each.earlier()) {
            if (each.shape() == shape) {
                return each.value();
            }
        }
        T found = known.get(shape);
        if (found == null) {
            found = remember(shape);
        }
        recent = new Recent<>(shape, found, recentCount++ % RECENT == 0 ? null : recent);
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
