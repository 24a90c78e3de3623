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
    private static final int DOCUMENTS_PER_REQUEST = 1000;

    private final ArangoDatabase database;
    private final Map<String, List<Map<String, String>>> byCollection = new HashMap<>();

    DriverLoop(ArangoDatabase database, List<Input> vertexRecords) throws IOException {
        this.database = database;
        for (Input input : vertexRecords) {
            try (MappingIterator<Map<String, String>> records = new ObjectMapper()
                    .readerFor(new TypeReference<Map<String, String>>() {})
                    .readValues(input.file().toFile())) {
                records.forEachRemaining(document -> byCollection
                        .computeIfAbsent(document.remove("_type"), type -> new ArrayList<>())
                        .add(document));
            }
        }
    }

    Set<String> collections() {
        return byCollection.keySet();
    }

    Timing run() {
        DocumentCreateOptions upsert = new DocumentCreateOptions()
                .overwriteMode(OverwriteMode.update)
                .keepNull(true)
                .mergeObjects(false)
                .waitForSync(true);
        Timing start = Timing.now();
        byCollection.forEach((name, documents) -> {
            ArangoCollection collection = database.collection(name);
            for (int from = 0; from < documents.size(); from += DOCUMENTS_PER_REQUEST) {
                List<Map<String, String>> part =
                        documents.subList(from, Math.min(documents.size(), from + DOCUMENTS_PER_REQUEST));
                Checks.expect(
                        "errors",
                        collection.insertDocuments(part, upsert).getErrors().size(),
                        0);
            }
        });
        return Timing.since(start);
    }
}
