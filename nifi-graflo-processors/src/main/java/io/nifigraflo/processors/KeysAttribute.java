package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.keys.KeyRules;
import io.nifigraflo.manifest.Manifest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.nifi.flowfile.FlowFile;
import org.jspecify.annotations.Nullable;

/**
 * The attribute by which PutGraph notices graph records that were keyed under another manifest than its own, as those
 * are that stood in a queue while the manifest was changed.
 */
final class KeysAttribute {
    private final KeyRules rules;
    private final Map<List<@Nullable String>, String> fingerprints = new ConcurrentHashMap<>();

    KeysAttribute(Manifest manifest) {
        rules = new KeyRules(manifest);
    }

    /** The value for graph records with these attributes; null if they have no keys yet, as edges with a look-up. */
    @Nullable
    String valueFor(Map<String, String> attributes) {
        String type = attributes.get(Attributes.TYPE);
        String source = attributes.get(Attributes.SOURCE_TYPE);
        String relation = attributes.get(Attributes.RELATION);
        String target = attributes.get(Attributes.TARGET_TYPE);
        if (type != null && Attributes.KIND_VERTEX.equals(attributes.get(Attributes.KIND))) {
            return fingerprints.computeIfAbsent(Arrays.asList(type), key -> rules.fingerprint(type));
        }
        return source == null || target == null
                ? null
                : fingerprints.computeIfAbsent(
                        Arrays.asList(source, relation, target), key -> rules.fingerprint(source, relation, target));
    }

    void check(FlowFile flowFile) throws IOException {
        String given = flowFile.getAttribute(Attributes.KEYS);
        String own = given == null ? null : valueFor(flowFile.getAttributes());
        if (own != null && !own.isEmpty() && !own.equals(given)) {
            throw new IOException("its records were keyed under a manifest with other identities than PutGraph's, and"
                    + " would double what is stored. Give the processors the same manifest, and send the source again");
        }
    }
}
