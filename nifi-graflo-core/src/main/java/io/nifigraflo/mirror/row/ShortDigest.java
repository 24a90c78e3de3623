package io.nifigraflo.mirror.row;

import io.nifigraflo.graph.Sha256;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;

/** The first 128 bits of a text's SHA-256, in 22 characters that suit any key. */
public final class ShortDigest {
    private static final int BYTES = 16;

    private ShortDigest() {}

    public static String of(String text) {
        byte[] digest = Sha256.newDigest().digest(text.getBytes(StandardCharsets.UTF_8));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(digest, BYTES));
    }

    /** The first 64 bits of a digest. */
    public static long bits(String digest) {
        return ByteBuffer.wrap(Base64.getUrlDecoder().decode(digest)).getLong();
    }
}
