package io.nifigraflo.cli.convert.nebula;

import io.nifigraflo.cli.convert.plan.Findings;
import io.nifigraflo.cli.convert.plan.RowFilter;
import io.nifigraflo.cli.convert.plan.Setting;
import io.nifigraflo.cli.convert.plan.Source;
import io.nifigraflo.cli.convert.plan.Value;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.text.Names;
import io.nifigraflo.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tag or edge that a nebula-importer configuration loads, in either layout.
 *
 * @param ids a vertex's id, or an edge's source and destination
 */
record NebulaEntry(
        Setting place,
        Source source,
        String name,
        List<Id> ids,
        @Nullable Value rank,
        List<Property> properties,
        @Nullable RowFilter filter) {

    boolean isEdge() {
        return ids.size() == 2;
    }

    record Id(Value value, boolean integer) {

        /** @param prefix text that goes in front of the id's columns */
        static Id read(Setting id, int defaultIndex, String prefix) {
            List<Value> parts = new ArrayList<>();
            for (Setting item : id.get("concatItems").items()) {
                parts.add(item.isInteger() ? new Value.Position(item.index(0)) : new Value.Constant(item.literal()));
            }
            if (parts.isEmpty()) {
                parts.add(new Value.Position(id.get("index").index(defaultIndex)));
            }
            return of(id, id.get("function").text(""), id.get("type").text(""), prefix, parts);
        }

        static Id of(Setting place, String function, String type, String prefix, List<Value> parts) {
            if (!function.isEmpty()) {
                throw place.fault("the id function " + Names.quoted(function)
                        + " runs in the server and cannot be carried over; without it, the text is the id");
            }
            if (!type.matches("(?i)|string|int|int64")) {
                throw place.fault("an id's type must be string or int");
            }
            List<Value> all = new ArrayList<>(parts);
            if (!prefix.isEmpty()) {
                all.addFirst(new Value.Constant(prefix));
            }
            Value.Joined joined = new Value.Joined(all);
            if (joined.columns().isEmpty()) {
                throw place.fault("the id reads no column; in concatItems a column is a number without quotes");
            }
            return new Id(all.size() == 1 ? all.getFirst() : joined, type.matches("(?i)int.*"));
        }

        /** The text that each such id starts with. */
        String prefix() {
            return value instanceof Value.Joined joined && joined.parts().getFirst() instanceof Value.Constant constant
                    ? constant.text()
                    : "";
        }
    }

    record Property(String name, ValueType type, Value value) {

        static Property read(Setting property, int defaultIndex, Findings findings) {
            findings.expectKeys(
                    property, "name", "type", "index", "nullable", "nullValue", "alternativeIndices", "defaultValue");
            Setting type = property.get("type");
            return new Property(
                    property.get("name").name(),
                    NebulaDdl.valueType(type.text("string"))
                            .orElseThrow(() -> type.fault("unknown type " + Names.quoted(type.text()))),
                    value(property, new Value.Position(property.get("index").index(defaultIndex))));
        }

        private static Value value(Setting property, Value.Position column) {
            if (!property.get("nullable").flag(false)) {
                return column;
            }
            List<Value.Column> columns = new ArrayList<>(List.of(column));
            property.get("alternativeIndices").items().forEach(item -> columns.add(new Value.Position(item.index(0))));
            String fallback = property.get("defaultValue").text("");
            return new Value.FirstNotNull(
                    columns, property.get("nullValue").text(""), fallback.isEmpty() ? null : fallback);
        }
    }

    /** The CSV settings that both layouts have. */
    static FileFormat format(Setting csv, @Nullable Character comment) {
        String delimiter = csv.get("delimiter").text("");
        return Source.csv(
                delimiter.isEmpty() ? ',' : delimiter.charAt(0),
                csv.get("withHeader").flag(false),
                '"',
                null,
                comment,
                List.of());
    }
}
