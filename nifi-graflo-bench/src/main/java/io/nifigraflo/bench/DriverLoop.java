package io.nifigraflo.bench;

import com.arangodb.ArangoCollection;
import com.arangodb.ArangoDatabase;
import com.arangodb.model.DocumentCreateOptions;
import com.arangodb.model.OverwriteMode;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The baseline for PutGraph: ready-made maps, sent with the store's options and request size. */
final class DriverLoop {
    static final int DOCUMENTS_PER_REQUEST = 1000;

    private final ArangoDatabase database;
    private final Map<String, List<Map<String, Object>>> byCollection = new HashMap<>();

    DriverLoop(ArangoDatabase database, List<Input> vertexRecords) throws IOException {
        this.database = database;
        for (Input input : vertexRecords) {
            try (MappingIterator<Map<String, Object>> records = new ObjectMapper()
                    .readerFor(new TypeReference<Map<String, Object>>() {})
                    .readValues(input.file().toFile())) {
                records.forEachRemaining(document -> byCollection
                        .computeIfAbsent(String.valueOf(document.remove("_type")), type -> new ArrayList<>())
                        .add(document));
            }
        }
    }

    Set<String> collections() {
        return byCollection.keySet();
    }

    Timing run() {
        Timing start = Timing.now();
        byCollection.forEach((name, documents) -> {
            for (int from = 0; from < documents.size(); from += DOCUMENTS_PER_REQUEST) {
                upsert(
                        database.collection(name),
                        documents.subList(from, Math.min(documents.size(), from + DOCUMENTS_PER_REQUEST)));
            }
        });
        return Timing.since(start);
    }

    static void upsert(ArangoCollection collection, List<?> documents) {
        DocumentCreateOptions upsert = new DocumentCreateOptions()
                .overwriteMode(OverwriteMode.update)
                .keepNull(true)
                .mergeObjects(false)
                .waitForSync(true);
        Checks.expect(
                "errors",
                collection.insertDocuments(documents, upsert).getErrors().size(),
                0);
    }
}
