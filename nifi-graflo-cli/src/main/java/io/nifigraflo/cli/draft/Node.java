package io.nifigraflo.cli.draft;

import io.nifigraflo.graph.Fields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a row has a vertex: its own, or the end of an edge. The type is in a column, before a separator in the id, or
 * the same in all rows. An end whose type is none of these is found by its ids.
 */
final class Node {
    /** Null if nothing tells the rows apart. */
    final @Nullable Column id;
    /** By their names in the graph. */
    final Map<String, Column> properties = new LinkedHashMap<>();
    /** The types that its vertices have, or may have. */
    final List<Kind> kinds = new ArrayList<>();

    @Nullable
    Column typeColumn;

    @Nullable
    String separator;

    @Nullable
    String fixedType;

    /** For an end: the key in another table that its ids were found in. */
    ForeignKeys.@Nullable Match match;

    Node(@Nullable Column id) {
        this.id = id;
    }

    boolean isRouted() {
        return typeColumn != null || separator != null;
    }

    /** The type that the row names, if any. */
    @Nullable
    String typeIn(Fields row) {
        String mark = separator;
        Column column = typeColumn;
        String text = Sample.textOf(row, mark == null ? column : id);
        if (text == null) {
            return null;
        }
        if (mark != null) {
            return text.contains(mark) ? text.substring(0, text.indexOf(mark)) : null;
        }
        return column == null ? text : Labels.typeOf(text, column);
    }

    /** The ids that the row has for it. */
    List<String> idsIn(Fields row) {
        List<String> ids = id == null ? new ArrayList<>() : id.idsIn(row);
        if (match != null) {
            ids.removeAll(match.nullIds());
        }
        return ids;
    }
}
