package io.nifigraflo.mapping.vertex;

import io.nifigraflo.schema.VertexKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that an edge's end may have: one, unless its router says {@code among}. Compared by identity. */
public final class EndKinds {
    private final @Nullable VertexKind only;
    private final List<String> names;

    EndKinds(VertexKind only) {
        this.only = only;
        this.names = List.of(only.name());
    }

    EndKinds(List<String> among) {
        this.only = null;
        this.names = among;
    }

    @Nullable
    VertexKind only() {
        return only;
    }

    public List<String> names() {
        return names;
    }
}
