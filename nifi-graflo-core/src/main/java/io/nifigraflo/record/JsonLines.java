package io.nifigraflo.record;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.nifigraflo.graph.Fields;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as JSON Lines. With a general JSON generator, writing took half of the mapping processors' time; this
 * copies names that it encoded once, and plain ASCII, straight into its buffer, and leaves escaping to Jackson.
 */
public final class JsonLines implements Closeable {
    public static final String MIME_TYPE = "application/x-ndjson";

    private static final int SMALLEST_BUFFER = 256;
    private static final int LARGEST_BUFFER = 65_536;
    private static final boolean[] PLAIN = new boolean[128];

    static {
        for (char c = ' '; c <= '~'; c++) {
            PLAIN[c] = c != '"' && c != '\\';
        }
    }

    private final OutputStream out;
    private final boolean keepsNulls;
    private final ShapeCache<byte[][]> encodedNames = new ShapeCache<>(names -> names.asList().stream()
            .map(name -> (quoted(name) + ":").getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new));
    private byte[] buffer = new byte[SMALLEST_BUFFER];
    private int filled;

    /** With {@code keepsNulls}, a field without a value is written as null rather than left out. */
    public JsonLines(OutputStream out, boolean keepsNulls) {

        this.out = out;
        this.keepsNulls = keepsNulls;
    }

    /** One value as JSON text. */
    public static String text(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonLines writer = new JsonLines(bytes, false)) {
            writer.writeValue(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    public void write(Fields record) throws IOException {
        writeObject(record);
        put('\n');
    }

    private void writeObject(Fields object) throws IOException {
        byte[][] names = encodedNames.get(object.names());
        boolean empty = true;
        for (int i = 0; i < names.length; i++) {
            Object value = object.get(i);
            if (value != null || keepsNulls) {
                put(empty ? '{' : ',');
                empty = false;
                put(names[i]);
                if (value instanceof String text) {
                    writeText(text);
                } else {
                    writeValue(value);
                }
            }
        }
        if (empty) {
            put('{');
        }
        put('}');
    }

    private void writeValue(@Nullable Object value) throws IOException {
        if (value instanceof Fields object) {
            writeObject(object);
        } else if (value instanceof String text) {
            writeText(text);
        } else if (value instanceof List<?> items) {
            put('[');
            for (int i = 0; i < items.size(); i++) {
                if (i > 0) {
                    put(',');
                }
                writeValue(items.get(i));
            }
            put(']');
        } else {
            // Java spells null, booleans and finite numbers as JSON does.
            put(String.valueOf(value).getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private void writeText(String text) throws IOException {
        int length = text.length();
        if (!makeRoom(length + 2) || !putPlain(text, length)) {
            put(quoted(text).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Puts the text in quotes, unless it has a character that needs escaping or encoding. */
    private boolean putPlain(String text, int length) {
        byte[] bytes = buffer;
        int start = filled + 1;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c >= PLAIN.length || !PLAIN[c]) {
                return false;
            }
            bytes[start + i] = (byte) c;
        }
        bytes[filled] = '"';
        bytes[start + length] = '"';
        filled = start + length + 1;
        return true;
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder(text.length() + 8).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    private void put(char punctuation) throws IOException {
        makeRoom(1);
        buffer[filled++] = (byte) punctuation;
    }

    private void put(byte[] bytes) throws IOException {
        if (makeRoom(bytes.length)) {
            System.arraycopy(bytes, 0, buffer, filled, bytes.length);
            filled += bytes.length;
        } else {
            out.write(bytes);
        }
    }

    /** False if so many bytes do not fit even into the emptied buffer. */
    private boolean makeRoom(int length) throws IOException {
        if (length <= buffer.length - filled) {
            return true;
        }
        drain();
        // Only a busy output earns a large buffer; a FlowFile may have thousands of quiet ones.
        if (buffer.length < LARGEST_BUFFER) {
            buffer = new byte[2 * buffer.length];
        }
        return length <= buffer.length;
    }

    private void drain() throws IOException {
        out.write(buffer, 0, filled);
        filled = 0;
    }

    @Override
    public void close() throws IOException {
        try (out) {
            drain();
        }
    }
}
