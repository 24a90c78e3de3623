package io.nifigraflo.record;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.nifigraflo.graph.Fields;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes records as JSON Lines. */
public final class JsonLines implements Closeable {
    public static final String MIME_TYPE = "application/x-ndjson";

    private static final JsonFactory JSON =
            new JsonFactoryBuilder().rootValueSeparator((String) null).build();

    private final JsonGenerator json;
    private final boolean keepsNulls;
    private final ShapeCache<SerializedString[]> encodedNames = new ShapeCache<>(
            names -> names.asList().stream().map(SerializedString::new).toArray(SerializedString[]::new));

    /** With {@code keepsNulls}, a field without a value is written as null rather than left out. */
    public JsonLines(OutputStream out, boolean keepsNulls) throws IOException {
        this.json = JSON.createGenerator(out);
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
        json.writeRaw('\n');
    }

    private void writeObject(Fields object) throws IOException {
        SerializedString[] names = encodedNames.get(object.names());
        json.writeStartObject();
        for (int i = 0; i < names.length; i++) {
            Object value = object.get(i);
            if (value != null || keepsNulls) {
                json.writeFieldName(names[i]);
                writeValue(value);
            }
        }
        json.writeEndObject();
    }

    private void writeValue(@Nullable Object value) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case String text -> json.writeString(text);
            case Fields object -> writeObject(object);
            case Long whole -> json.writeNumber(whole);
            case Double fraction -> json.writeNumber(fraction);
            case Boolean truth -> json.writeBoolean(truth);
            case BigDecimal exact -> json.writeNumber(exact);
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    writeValue(item);
                }
                json.writeEndArray();
            }
            default -> throw new IllegalArgumentException("not a value: " + value.getClass());
        }
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
