package io.nifigraflo.cli.draft;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each column of a file is for. A file has vertices, edges or, in different rows, both.
 *
 * @param vertex the vertex that a row describes
 */
record Layout(
        Sample sample, @Nullable Node vertex, @Nullable Link link) {

    /**
     * Where a row has a vertex. Its type is in a column, before a separator in its id, or the same in all rows; for an
     * edge's end it may be none of these.
     *
     * @param id null if rows have nothing that tells them apart
     * @param properties by their names in the graph
     */
    record Node(
            @Nullable Column id,
            @Nullable Column typeColumn,
            @Nullable String separator,
            @Nullable String fixedType,
            Map<String, Column> properties) {

        boolean isRouted() {
            return typeColumn != null || separator != null;
        }
    }

    record Link(Node source, Node target, @Nullable Column relation, Map<String, Column> properties) {}
}
