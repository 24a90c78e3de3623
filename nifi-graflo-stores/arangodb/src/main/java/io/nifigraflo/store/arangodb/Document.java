package io.nifigraflo.store.arangodb;

import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Vertex;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An item of a request that changes a collection. */
sealed interface Document {
    /** Its place in the list that the caller gave. */
    int position();

    String collection();

    record OfVertex(int position, String collection, Vertex vertex) implements Document {}

    record OfEdge(int position, String collection, CollectionLayout.Ends ends, Edge edge) implements Document {}

    /** Anything else: an entry of the ledger, the attributes to clear, or what to remove. */
    record OfTexts(int position, String collection, String key, Map<String, ? extends @Nullable String> attributes)
            implements Document {}

    /** Documents with nothing but these keys. */
    static List<Document> ofKeys(String collection, List<String> keys) {
        return IntStream.range(0, keys.size())
                .<Document>mapToObj(i -> new OfTexts(i, collection, keys.get(i), Map.of()))
                .toList();
    }
}
