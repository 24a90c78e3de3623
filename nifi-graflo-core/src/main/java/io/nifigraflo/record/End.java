package io.nifigraflo.record;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.manifest.OnAmbiguous;
import java.util.List;

/** One end of an {@link EdgeRecord}. */
public sealed interface End {
    /** The types that it may have. */
    List<String> types();

    /** What it is identified or looked up by. */
    Fields values();

    /**
     * An end whose key is known.
     *
     * @param vertex with its identity alone
     * @param described whether the same record gave the vertex, which is therefore never missing
     */
    record Known(Vertex vertex, boolean described) implements End {
        @Override
        public List<String> types() {
            return List.of(vertex.type());
        }

        @Override
        public Fields values() {
            return vertex.properties();
        }
    }

    /** An end that must be found among the stored vertices of these types, by an identity or a secondary one. */
    record Lookup(List<String> types, Fields values, OnAmbiguous onAmbiguous) implements End {}
}
