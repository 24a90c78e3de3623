package io.nifigraflo.mapping.vertex;

import io.nifigraflo.fault.Fault;
import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.schema.VertexKind;
import io.nifigraflo.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a list that {@code from} gives to an identity field. Each of its items stands for a vertex. */
final class IdLists {
    static final int NONE = -1;

    private final FieldNames names;
    private final int[] positions;

    /** @param mapped those of the names that identify the vertex, and that {@code from} fills */
    IdLists(FieldNames names, Stream<String> mapped) {
        this.names = names;
        positions = mapped.distinct().mapToInt(names::indexOf).toArray();
    }

    /** The list's position among a vertex's values, or {@link #NONE}. Rejects a record that has two. */
    int find(@Nullable Object[] values) {
        int found = NONE;
        for (int position : positions) {
            Object value = values[position];
            if (!(value instanceof String) && value instanceof List) {
                if (found != NONE) {
                    throw new Fault(
                                    "lists in both the identity fields " + Names.quoted(names.get(found)) + " and "
                                            + Names.quoted(names.get(position)),
                                    ": only one may have a list")
                            .rejection();
                }
                found = position;
            }
        }
        return found;
    }

    /** The values once for each item that is an id, with the item in the list's place. */
    static List<@Nullable Object[]> spread(@Nullable Object[] values, int position) {
        List<@Nullable Object[]> vertices = new ArrayList<>();
        for (Object item : new LinkedHashSet<>((List<?>) Objects.requireNonNull(values[position]))) {
            if (!VertexKind.isBlank(item)) {
                @Nullable Object[] one = values.clone();
                one[position] = item;
                vertices.add(one);
            }
        }
        return vertices;
    }
}
