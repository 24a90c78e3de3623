package io.nifigraflo.cli.graph;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.nifigraflo.graph.Fields;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a JSON array as its elements come, one a line. */
final class JsonRows {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();
    private static final int ROWS_BETWEEN_CHECKS = 1000;

    private final PrintWriter out;
    private final String indent;
    private long rows;

    /** @param indent that of the line on which the array opens */
    JsonRows(PrintWriter out, String indent) {
        this.out = out;
        this.indent = indent;
    }

    void add(Fields row) throws IOException {
        out.print((rows == 0 ? "[\n  " : ",\n  ") + indent + text(row));
        if (++rows % ROWS_BETWEEN_CHECKS == 0 && out.checkError()) {
            throw new IOException("the output could not be written");
        }
    }

    void end() {
        out.print(rows == 0 ? "[]" : "\n" + indent + "]");
    }

    static String text(@Nullable Object value) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, value);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Boolean truth -> json.writeBoolean(truth);
            case Long number -> json.writeNumber(number);
            case Double number -> json.writeNumber(number);
            case BigDecimal number -> json.writeNumber(number);
            case List<?> list -> {
                json.writeStartArray();
                for (Object element : list) {
                    write(json, element);
                }
                json.writeEndArray();
            }
            case Fields fields -> {
                json.writeStartObject();
                for (int i = 0; i < fields.size(); i++) {
                    json.writeFieldName(fields.names().get(i));
                    write(json, fields.get(i));
                }
                json.writeEndObject();
            }
            default -> json.writeString(value.toString());
        }
    }
}
