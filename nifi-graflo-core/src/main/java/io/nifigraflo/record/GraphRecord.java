package io.nifigraflo.record;

import io.nifigraflo.graph.Fields;
import org.jspecify.annotations.Nullable;

/** What the mapping emits and PutGraph takes: a vertex or an edge that describes itself. */
public sealed interface GraphRecord permits VertexRecord, EdgeRecord {
    Fields properties();

    /** Null unless it holds an id that was generated for a file whose folder is known. */
    @Nullable
    BlankIds blankIds();
}
