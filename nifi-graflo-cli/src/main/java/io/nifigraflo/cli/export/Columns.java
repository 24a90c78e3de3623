package io.nifigraflo.cli.export;

import io.nifigraflo.cli.console.Cells;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.GraphSchema.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The properties of a type: its identity, then the declared ones, then any others as they were met. */
final class Columns {
    private final Map<String, Column> byName = new LinkedHashMap<>();

    Columns(List<String> identity, List<Property> declared) {
        identity.forEach(name -> byName.put(name, new Column(name, null)));
        declared.forEach(property -> byName.put(property.name(), new Column(property.name(), property)));
    }

    void add(Fields properties) {
        properties.forEach((name, value) ->
                byName.computeIfAbsent(name, key -> new Column(name, null)).add(value));
    }

    void addAll(Columns others) {
        others.byName.forEach((name, column) -> byName.merge(name, column, Column::with));
    }

    Column get(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    List<Column> all() {
        return List.copyOf(byName.values());
    }

    List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** The leading cells, and then a cell for each column, which is null where there is no value. */
    List<@Nullable String> row(List<? extends @Nullable String> leading, Fields properties) {
        List<@Nullable String> cells = new ArrayList<>(leading);
        for (String name : byName.keySet()) {
            Object value = properties.get(name);
            cells.add(value == null ? null : Cells.text(value));
        }
        return cells;
    }
}
