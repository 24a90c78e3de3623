package io.nifigraflo.manifest;

import io.nifigraflo.manifest.parse.ManifestReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Reads manifests. */
public final class Manifests {
    /** The most characters that a manifest may have, also once its aliases are written out. */
    public static final int MAX_CHARACTERS = 1_000_000;

    /** How deep its lists and maps may nest. */
    public static final int MAX_DEPTH = 100;

    private static final int MAX_BYTES = 4 * MAX_CHARACTERS;

    private Manifests() {}

    public static Manifest parse(String yaml) throws ManifestException {
        if (yaml.length() > MAX_CHARACTERS) {
            throw tooLong();
        }
        return ManifestReader.read(yaml);
    }

    /** Reads UTF-8 text, and leaves the stream open. */
    public static Manifest read(InputStream in) throws IOException, ManifestException {
        ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MAX_BYTES + 1));
        if (bytes.limit() > MAX_BYTES) {
            throw tooLong();
        }
        try {
            return parse(StandardCharsets.UTF_8.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            long breaks = IntStream.range(0, bytes.position())
                    .filter(i -> bytes.get(i) == '\n')
                    .count();
            throw refusal((int) breaks + 1, "the text is not valid UTF-8; save the manifest in that encoding");
        }
    }

    private static ManifestException tooLong() {
        return refusal(1, "the manifest is longer than the limit of " + MAX_CHARACTERS + " characters");
    }

    private static ManifestException refusal(int line, String message) {
        return new ManifestException(List.of(new Problem(line, "", message)));
    }
}
