package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonValues;
import io.nifigraflo.store.arangodb.ArangoGraphStore;
import io.nifigraflo.testkit.ArangoStandIn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ArangoDB store and its real driver, talking to the stand-in. */
final class StandInDatabase extends Database {
    static final String NAME = "graph";

    final ArangoStandIn server = ArangoStandIn.start();

    @Override
    Stage put(String manifest) {
        return put(manifest, Map.of());
    }

    Stage put(String manifest, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Map.of("Hosts", server.url(), "Database", NAME));
        all.putAll(settings);
        return put(manifest, new ArangoGraphStore(), all);
    }

    @Override
    void read(List<String> lines) {
        assertThat(server.notUnderstood()).isEmpty();
        server.snapshot(NAME)
                .forEach((collection, documents) -> documents.values().forEach(document -> {
                    Map<String, Object> values = ((Fields) JsonValues.parse(document.toString())).toMap();
                    values.remove("_key");
                    lines.add(
                            values.remove("_from") instanceof String source
                                    ? edge(source, values.remove("relation"), (String) values.remove("_to"), values)
                                    : vertex(collection, values));
                }));
    }

    @Override
    public void close() {
        super.close();
        server.close();
    }
}
