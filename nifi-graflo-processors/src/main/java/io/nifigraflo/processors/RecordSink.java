package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.json.JsonLines;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes the records of one FlowFile in some format. */
interface RecordSink {

    void write(Fields record) throws IOException;

    /** Ends the content, and returns the attributes that describe its format. */
    Map<String, String> finish() throws IOException;

    /** Opens a sink on a FlowFile's content. */
    @FunctionalInterface
    interface Opener {
        RecordSink open(OutputStream out) throws IOException;
    }

    static RecordSink jsonLines(OutputStream out, boolean keepsNulls) throws IOException {
        JsonLines lines = new JsonLines(out, keepsNulls);
        return new RecordSink() {
            @Override
            public void write(Fields record) throws IOException {
                lines.write(record);
            }

            @Override
            public Map<String, String> finish() throws IOException {
                lines.close();
                return Map.of(Attributes.MIME_TYPE, JsonLines.MIME_TYPE);
            }
        };
    }
}
