package io.nifigraflo.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.TreeMap;

/** A database of the stand-in. */
final class StoredDatabase {
    private final Map<String, StoredCollection> collections = new TreeMap<>();
    private final Map<String, ObjectNode> graphs = new TreeMap<>();

    Map<String, StoredCollection> collections() {
        return collections;
    }

    NamedGraphs graphs() {
        return new NamedGraphs(this, graphs);
    }

    StoredCollection collection(String name) {
        StoredCollection collection = collections.get(name);
        if (collection == null) {
            throw new ServerError(404, 1203, "collection or view not found: " + name);
        }
        return collection;
    }

    StoredCollection create(ObjectNode properties) {
        String name = properties.path("name").asText();
        if (!name.matches(StoredCollection.NAME)) {
            throw new ServerError(400, 1208, "illegal name: collection name invalid");
        }
        StoredCollection collection = new StoredCollection(properties);
        if (collections.putIfAbsent(name, collection) != null) {
            throw new ServerError(409, 1207, "duplicate name");
        }
        return collection;
    }
}
