package io.nifigraflo.manifest.parse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The JSON Schema that we publish for editors. */
final class EditorSchema {
    private static final ObjectMapper JSON = new ObjectMapper();
    static final JsonNode DOCUMENT = load();
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(DOCUMENT);

    private EditorSchema() {}

    static List<String> complaints(String yaml) {
        return SCHEMA.validate(JSON.<JsonNode>valueToTree(Samples.tree(yaml))).stream()
                .map(Object::toString)
                .toList();
    }

    private static JsonNode load() {
        try {
            return JSON.readTree(
                    Samples.ROOT.resolve("docs/manifest.schema.json").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
