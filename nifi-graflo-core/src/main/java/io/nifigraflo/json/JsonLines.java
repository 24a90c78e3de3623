package io.nifigraflo.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.ShapeCache;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as JSON Lines. With a general JSON generator, writing took half of the mapping processors' time; this
 * copies names that it encoded once, and text that needs no escape, straight into its buffer, and leaves escaping to Jackson.
 */
public final class JsonLines implements Closeable {
    public static final String MIME_TYPE = "application/x-ndjson";

    private static final int SMALLEST_BUFFER = 256;
    private static final int LARGEST_BUFFER = 65_536;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;

    private final OutputStream out;
    private final boolean keepsNulls;
    private final ShapeCache<byte[][]> encodedNames = new ShapeCache<>(names -> names.asList().stream()
            .map(name -> (quoted(name) + ":").getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new));
    private byte[] buffer = new byte[SMALLEST_BUFFER];
    private int filled;
    private boolean spellsOutDecimals;

    /** With {@code keepsNulls}, a field without a value is written as null rather than left out. */
    public JsonLines(OutputStream out, boolean keepsNulls) {

        this.out = out;
        this.keepsNulls = keepsNulls;
    }

    /** One value as JSON text. */
    public static String text(Object value) {
        return text(value, false);
    }

    /** One value as the command prints it: with its null fields, and with no exponent in an exact decimal. */
    public static String fullText(@Nullable Object value) {
        return text(value, true);
    }

    private static String text(@Nullable Object value, boolean full) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        JsonLines writer = new JsonLines(bytes, full);
        writer.spellsOutDecimals = full;
        return writer.textOf(value, bytes);
    }

    /** Like {@link #text}, for many values of a few shapes, whose names it encodes only once. Not safe for concurrent use. */
    public static Function<Object, String> texts() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        JsonLines writer = new JsonLines(bytes, false);
        return value -> writer.textOf(value, bytes);
    }

    private String textOf(@Nullable Object value, ByteArrayOutputStream bytes) {
        try {
            bytes.reset();
            writeValue(value);
            drain();
            return bytes.toString(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
        } else if (spellsOutDecimals && value instanceof BigDecimal exact) {
            put(exact.toPlainString().getBytes(StandardCharsets.ISO_8859_1));
        } else {
            // Java spells null, booleans and finite numbers as JSON does.
            put(String.valueOf(value).getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (!makeRoom(bytes.length + 2 + Long.BYTES) || !putPlain(bytes)) {
            put(quoted(text).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Puts the text in quotes, unless it has a character that needs escaping. It looks at eight bytes at a time. */
    private boolean putPlain(byte[] text) {
        int start = filled + 1;
        int end = start + text.length;
        System.arraycopy(text, 0, buffer, start, text.length);
        WORDS.set(buffer, end, EACH_BYTE * ' ');
        for (int i = start; i < end; i += Long.BYTES) {
            long word = (long) WORDS.get(buffer, i);
            if ((below(' ', word) | below(1, word ^ (EACH_BYTE * '"')) | below(1, word ^ (EACH_BYTE * '\\'))) != 0) {
                return false;
            }
        }
        buffer[filled] = '"';
        buffer[end] = '"';
        filled = end + 1;
        return true;
    }

    /** Not zero if any of the word's bytes is less than the bound. */
    private static long below(int bound, long word) {
        return (word - EACH_BYTE * bound) & ~word & (EACH_BYTE << 7);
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
