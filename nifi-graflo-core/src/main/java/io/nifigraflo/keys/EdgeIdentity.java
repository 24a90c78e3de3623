package io.nifigraflo.keys;

import io.nifigraflo.graph.FieldNames;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.manifest.EdgeType;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edge keys of storage format 1, for edges of one type and shape. A change here would double every stored graph. */
public final class EdgeIdentity {
    private static final int KEY_BYTES = 16;

    private final int[] positionsByName;

    /** Takes the type's identity properties or, if it has none or is not declared, all properties. */
    public EdgeIdentity(FieldNames properties, @Nullable EdgeType declared) {
        List<String> identity = declared == null ? null : declared.identity();
        positionsByName = properties.asList().stream()
                .filter(name -> identity == null || identity.contains(name))
                .sorted()
                .mapToInt(properties::indexOf)
                .toArray();
    }

    public String key(KeyDigest digest, Vertex source, @Nullable String relation, Vertex target, Fields properties) {
        digest.add(source.type())
                .add(source.key())
                .add(relation)
                .add(target.type())
                .add(target.key());
        for (int position : positionsByName) {
            Object value = properties.get(position);
            if (value != null) {
                digest.add(properties.names().get(position)).add(value);
            }
        }
        return HexFormat.of().formatHex(digest.finish(), 0, KEY_BYTES);
    }

    /** Whether this text could be an edge's key. */
    public static boolean isKey(String text) {
        boolean hex = text.length() == 2 * KEY_BYTES;
        for (int i = 0; hex && i < text.length(); i++) {
            hex = HexFormat.isHexDigit(text.charAt(i));
        }
        return hex;
    }
}
