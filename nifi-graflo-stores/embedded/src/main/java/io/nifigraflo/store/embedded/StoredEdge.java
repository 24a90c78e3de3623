package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.Fields;
import org.jspecify.annotations.Nullable;

/** An edge as it is exported: each end by its type and identity fields. */
public record StoredEdge(
        String key,
        String source,
        Fields sourceId,
        @Nullable String relation,
        String target,
        Fields targetId,
        Fields properties) {}
