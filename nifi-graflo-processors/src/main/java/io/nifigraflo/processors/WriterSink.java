package io.nifigraflo.processors;

import io.nifigraflo.flowfile.Attributes;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.manifest.Property;
import io.nifigraflo.record.Markers;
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
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;

/** Writes graph records with a NiFi Record Writer. */
final class WriterSink implements RecordSink {
    private final boolean tabular;
    private final WriterColumns columns;
    private final RecordSetWriter writer;

    /** A Record Writer, with the attributes of the FlowFile that it writes for. */
    record Writers(RecordSetWriterFactory factory, Map<String, String> attributes, ComponentLog log) {

        /** Only a writer knows its format, and it takes a schema to make one. */
        WriterFormat format() throws IOException {
            RecordField any = new RecordField(Markers.KEY, RecordFieldType.STRING.getDataType());
            try (RecordSetWriter probe =
                    create(new SimpleRecordSchema(List.of(any)), OutputStream.nullOutputStream())) {
                return WriterFormat.of(probe.getMimeType());
            }
        }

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
        WriterFormat format = writers.format();
        tabular = format.isFlat();
        columns = new WriterColumns(tabular ? WriterForm.flattened(first) : first, declared, unusedFlags, format);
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
