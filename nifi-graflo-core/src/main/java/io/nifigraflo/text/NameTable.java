package io.nifigraflo.text;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a name exactly, or else {@linkplain Names#loose loosely} where that is unambiguous. */
public final class NameTable<T> {
    private final Map<String, T> exact;
    private final Map<String, T> loose = new HashMap<>();

    public NameTable(Map<String, T> entries) {
        exact = new HashMap<>(entries);
        Set<String> ambiguous = new HashSet<>();
        entries.forEach((name, value) -> {
            T earlier = loose.put(Names.loose(name), value);
            if (earlier != null && !earlier.equals(value)) {
                ambiguous.add(Names.loose(name));
            }
        });
        loose.keySet().removeAll(ambiguous);
    }

    public @Nullable T find(String name) {
        T found = exact.get(name);
        return found != null ? found : loose.get(Names.loose(name));
    }

    /** {@code ; did you mean "x"?} for a name that was not found, or nothing. */
    public String suggestion(String name) {
        return Names.suggestion(name, exact.keySet());
    }
}
