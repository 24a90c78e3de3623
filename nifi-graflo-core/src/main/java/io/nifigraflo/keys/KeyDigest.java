package io.nifigraflo.keys;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Sha256;
import io.nifigraflo.graph.Values;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * SHA-256 over a sequence of values, in the encoding of storage format 1. Each value starts with a big-endian 32-bit
 * number: the length of the UTF-8 text that follows, or a negative tag. Not safe for concurrent use.
 */
public final class KeyDigest {
    private static final int NULL = -1;
    private static final int LIST = -2;
    private static final int OBJECT = -3;

    private final MessageDigest sha256 = Sha256.newDigest();
    private final ByteBuffer pending = ByteBuffer.allocate(1024);

    public KeyDigest add(@Nullable String text) {
        if (text == null) {
            addInt(NULL);
        } else {
            addText(text);
        }
        return this;
    }

    /** Scalars go in as {@linkplain Values#text text}, so that JSON 7 and CSV 7 give one key. */
    public KeyDigest add(@Nullable Object value) {
        switch (value) {
            case null -> addInt(NULL);

            case List<?> items -> {
                addInt(LIST);
                addInt(items.size());
                items.forEach(this::add);
            }
            case Fields object -> {
                Map<String, Object> members = new TreeMap<>(object.toMap());
                addInt(OBJECT);
                addInt(members.size());
                members.forEach((name, member) -> add(name).add(member));
            }
            default -> addText(Values.text(value));
        }
        return this;
    }

    /** The digest of what was added since the last call. */
    public byte[] finish() {
        drain();
        return sha256.digest();
    }

    private void addText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        addInt(bytes.length);
        if (bytes.length <= pending.remaining()) {
            pending.put(bytes);
        } else {
            drain();
            sha256.update(bytes);
        }
    }

    private void addInt(int number) {
        if (pending.remaining() < Integer.BYTES) {
            drain();
        }
        pending.putInt(number);
    }

    private void drain() {
        sha256.update(pending.flip());
        pending.clear();
    }
}
