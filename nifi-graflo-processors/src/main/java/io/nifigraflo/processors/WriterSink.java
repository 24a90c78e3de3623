package io.nifigraflo.processors;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.WriterForm;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriter;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.record.RecordSchema;

/** Writes graph records with a NiFi Record Writer. */
final class WriterSink implements RecordSink {
    private final boolean tabular;
    private final WriterColumns columns;
    private final RecordSetWriter writer;

    /** A Record Writer, with the attributes of the FlowFile that it writes for. */
    record Writers(RecordSetWriterFactory factory, Map<String, String> attributes, ComponentLog log) {

        RecordSetWriter create(RecordSchema ours, OutputStream out) throws IOException {
            try {
                return factory.createWriter(log, factory.getSchema(attributes, ours), out, attributes);
            } catch (SchemaNotFoundException e) {
                throw new IOException("the Record Writer has no schema: " + e.getMessage(), e);
            }
        }
    }

    WriterSink(Writers writers, Fields first, List<Property> declared, Set<String> unusedFlags, OutputStream out)
            throws IOException {
        WriterColumns nested = new WriterColumns(first, declared, unusedFlags, false, true);
        try (RecordSetWriter probe = writers.create(nested.schema(), OutputStream.nullOutputStream())) {
            tabular = probe.getMimeType().contains("csv");
        }
        columns = tabular ? new WriterColumns(WriterForm.flattened(first), declared, unusedFlags, true, true) : nested;
        writer = writers.create(columns.schema(), out);
        writer.beginRecordSet();
    }

    @Override
    public void write(Fields record) throws IOException {
        writer.write(columns.toRecord(tabular ? WriterForm.flattened(record) : record));
    }

    @Override
    public Map<String, String> finish() throws IOException {
        try (writer) {
            Map<String, String> attributes =
                    new HashMap<>(writer.finishRecordSet().getAttributes());
            attributes.put(Attributes.MIME_TYPE, writer.getMimeType());
            return attributes;
        }
    }
}
