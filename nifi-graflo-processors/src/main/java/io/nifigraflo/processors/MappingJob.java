package io.nifigraflo.processors;

import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.mapping.MappingRun;
import io.nifigraflo.mapping.ResourceMapping;
import io.nifigraflo.read.FileFormat;
import io.nifigraflo.read.RecordSource;
import io.nifigraflo.record.FaultSummary;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.RecordSetWriterFactory;

/** Maps one FlowFile, and routes all that comes of it. */
final class MappingJob {
    private final ProcessContext context;
    private final ProcessSession session;
    private final ComponentLog log;
    private final Setup setup;
    private final Incoming incoming;
    private final ResourceMapping resource;
    private final String source;

    /** What a processor works out when it starts. Its branches are by relation if it builds edges, else by type. */
    record Setup(Mapping mapping, Branches branches, boolean buildsEdges) {}

    MappingJob(ProcessContext context, ProcessSession session, ComponentLog log, Setup setup, FlowFile flowFile)
            throws IOException {
        this.context = context;
        this.session = session;
        this.log = log;
        this.setup = setup;
        incoming = Incoming.of(flowFile);
        Map<String, String> firstName = Map.of(Attributes.FILENAME, incoming.filename());
        resource = ResourceChoice.of(
                setup.mapping(),
                context.getProperty(MappingProcessor.RESOURCE)
                        .evaluateAttributeExpressions(flowFile, firstName)
                        .getValue(),
                incoming);
        String firstSource = incoming.fedBack() ? flowFile.getAttribute(Attributes.SOURCE) : null;
        source = firstSource != null ? firstSource : sourceIdentity(context, flowFile, firstName);
    }

    private static String sourceIdentity(ProcessContext context, FlowFile flowFile, Map<String, String> firstName)
            throws IOException {
        String identity = context.getProperty(MappingProcessor.SOURCE_IDENTITY)
                .evaluateAttributeExpressions(flowFile, firstName)
                .getValue();
        if (identity.isBlank()) {
            throw new IOException(
                    "Source Identity is empty for this FlowFile, so its blank ids could clash with another's");
        }
        // The parts of a split file share its name, and each numbers its records from 1.
        String part = flowFile.getAttribute(Attributes.FRAGMENT_INDEX);
        return part == null ? identity : identity + "#" + part;
    }

    /** If it throws, nothing has been routed and the partial outputs are withdrawn. */
    void run() throws IOException {
        MappedOutputs outputs = newOutputs();
        MappingRun run;
        try {
            run = map(outputs);
            outputs.close();
        } catch (IOException | RuntimeException e) {
            outputs.withdraw();
            throw e;
        }
        routeGraphRecords(outputs);
        routeFaults(outputs.unmatched(), run.unmatched(), MappingProcessor.UNMATCHED);
        routeFaults(outputs.rejected(), run.rejected(), MappingProcessor.REJECTED);
        routeOriginal(run);
    }

    private MappedOutputs newOutputs() {
        RecordSetWriterFactory writer =
                context.getProperty(MappingProcessor.RECORD_WRITER).asControllerService(RecordSetWriterFactory.class);
        MappedOutputs.Emits emits = setup.buildsEdges()
                ? MappedOutputs.Emits.VERTICES_AND_EDGES
                : resource.buildsEdges() ? MappedOutputs.Emits.VERTICES_AND_REFERENCES : MappedOutputs.Emits.VERTICES;
        FlowFile parent = incoming.flowFile();
        return new MappedOutputs(
                session,
                parent,
                setup.mapping(),
                emits,
                writer == null ? null : new WriterSink.Writers(writer, parent.getAttributes(), log));
    }

    private MappingRun map(MappedOutputs outputs) throws IOException {
        RecordReaderFactory reader =
                context.getProperty(MappingProcessor.RECORD_READER).asControllerService(RecordReaderFactory.class);
        FileFormat format = setup.mapping().format(resource.resource().name(), incoming.filename());
        try (InputStream in = session.read(incoming.flowFile());
                RecordSource records = incoming.records(
                        in, reader, format, resource.resource().encoding(), resource.expectedColumns(), log)) {
            return MappingRun.run(
                    records, incoming.fedBack(), resource.newMapper(source, format.decimalSeparator()), outputs);
        }
    }

    private void routeGraphRecords(MappedOutputs outputs) {
        outputs.vertices().forEach((type, output) -> {
            Relationship relationship =
                    setup.branches().route(setup.buildsEdges() ? null : type, MappingProcessor.ENTITY);
            route(output, Map.of(Attributes.KIND, "vertex", Attributes.TYPE, type), relationship, "Vertices: " + type);
        });
        outputs.edges().forEach((group, output) -> {
            Relationship relationship = setup.branches().route(group.countedAs(), BuildDynamicEdge.RELATIONSHIP);
            route(output, group.attributes(setup.mapping()), relationship, "Edges: " + group.countedAs());
        });
    }

    private void routeFaults(Output output, FaultSummary faults, Relationship relationship) {
        if (faults.count() > 0) {
            String kind = relationship.getName();
            route(output, Output.faultAttributes(incoming, kind, faults.toString()), relationship, "Records " + kind);
        }
    }

    private void route(Output output, Map<String, String> attributes, Relationship relationship, String counter) {
        Map<String, String> all = new HashMap<>(Map.of(
                Attributes.FILENAME, incoming.filename(),
                Attributes.RESOURCE, resource.resource().name(),
                Attributes.SOURCE, source));
        all.putAll(attributes);
        FlowFile child = output.labelled(all);
        session.getProvenanceReporter().route(child, relationship, counter + " (" + output.count() + ")");
        session.transfer(child, relationship);
        session.adjustCounter(counter, output.count(), false);
    }

    private void routeOriginal(MappingRun run) {
        session.adjustCounter("Records mapped", run.mapped(), false);
        if (run.filtered() > 0) {
            session.adjustCounter("Records filtered", run.filtered(), false);
        }
        List<String> faults = new ArrayList<>(run.rejected().sentences());
        faults.addAll(run.unmatched().sentences());
        if (!faults.isEmpty()) {
            log.warn("{}: {}", incoming.filename(), String.join("\n", faults));
        }
        Map<String, String> counts = Map.of(
                Attributes.RECORDS, Long.toString(run.records()),
                Attributes.MAPPED, Long.toString(run.mapped()),
                Attributes.FILTERED, Long.toString(run.filtered()),
                Attributes.UNMATCHED, Long.toString(run.unmatched().count()),
                Attributes.REJECTED, Long.toString(run.rejected().count()));
        FlowFile original = session.removeAttribute(incoming.flowFile(), Attributes.REASON);
        session.transfer(session.putAllAttributes(original, counts), MappingProcessor.ORIGINAL);
    }
}
