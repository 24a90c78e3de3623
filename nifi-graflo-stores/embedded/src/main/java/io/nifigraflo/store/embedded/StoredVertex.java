package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.Fields;

/** @param properties the identity fields, and then the others by name */
public record StoredVertex(String type, String key, Fields properties) {}
