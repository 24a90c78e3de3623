package io.nifigraflo.processors;

import io.nifigraflo.graph.Fields;
import io.nifigraflo.mapping.Mapping;
import io.nifigraflo.put.Receipt;
import io.nifigraflo.record.Fault;
import io.nifigraflo.record.FaultSummary;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.jspecify.annotations.Nullable;

/** One FlowFile on its way through PutGraph: collects the results of its records, and routes it by them. */
final class Delivery implements Receipt {
    private static final Set<String> OF_EARLIER_TRIES =
            Set.of(Attributes.RETRY, Attributes.REASON, Attributes.WAITING_SINCE);

    private final Shared shared;
    private final ProcessSession session;
    private final Incoming incoming;
    private final long started = System.nanoTime();
    private final Map<String, long[]> vertices = new HashMap<>();
    private final Map<String, long[]> edges = new HashMap<>();
    private final Output waiting;
    private final Output rejected;
    private final FaultSummary waits = new FaultSummary();
    private final FaultSummary rejections = new FaultSummary();

    private String location = "";
    private long waitingSince;
    private boolean defersLookups;
    private boolean outOfPatience;
    private boolean routed;

    /** What all the FlowFiles of one trigger have in common. */
    record Shared(ProcessContext context, ProcessSession session, ComponentLog log, Mapping mapping) {}

    Delivery(Shared shared, FlowFile flowFile) {
        this.shared = shared;
        session = shared.session();
        incoming = Incoming.of(flowFile);
        waiting = Output.forFaults(session, flowFile);
        rejected = Output.forFaults(session, flowFile);
    }

    Incoming incoming() {
        return incoming;
    }

    /** Works out the settings that depend on the FlowFile's attributes. */
    void start(String storeLocation) throws IOException {
        location = storeLocation;
        FlowFile flowFile = incoming.flowFile();
        long now = System.currentTimeMillis();
        try {
            String since = flowFile.getAttribute(Attributes.WAITING_SINCE);
            waitingSince = since == null ? now : Long.parseLong(since);
            long patience = shared.context()
                    .getProperty(PutGraph.WAIT_TIME)
                    .evaluateAttributeExpressions(flowFile)
                    .asTimePeriod(TimeUnit.MILLISECONDS);
            outOfPatience = patience == 0 || now - waitingSince >= patience;
        } catch (IllegalArgumentException e) {
            throw new IOException("Wait Time or " + Attributes.WAITING_SINCE + " is not a time: " + e.getMessage(), e);
        }
        defersLookups = Boolean.parseBoolean(shared.context()
                .getProperty(PutGraph.DEFER_LOOKUPS)
                .evaluateAttributeExpressions(flowFile)
                .getValue());
    }

    @Override
    public boolean defersLookups() {
        return defersLookups;
    }

    @Override
    public boolean isOutOfPatience() {
        return outOfPatience;
    }

    @Override
    public void wroteVertex(String type) {
        vertices.computeIfAbsent(type, name -> new long[1])[0]++;
    }

    @Override
    public void wroteEdge(@Nullable String relation) {
        edges.computeIfAbsent(shared.mapping().countedAs(relation), name -> new long[1])[0]++;
    }

    @Override
    public void waiting(long number, Fault fault, Fields faultRecord) throws IOException {
        waits.add(number, fault);
        waiting.write(faultRecord);
    }

    @Override
    public void rejected(long number, Fault fault, Fields faultRecord) throws IOException {
        rejections.add(number, fault);
        rejected.write(faultRecord);
    }

    @Override
    public void settled() throws IOException {
        waiting.close();
        rejected.close();
        routed = true;
        if (waits.count() > 0) {
            FlowFile child = waiting.labelled(Map.of(
                    Attributes.FORMAT,
                    "jsonl",
                    Attributes.RETRY,
                    "waiting",
                    Attributes.REASON,
                    waits.toString(),
                    Attributes.WAITING_SINCE,
                    Long.toString(waitingSince)));
            session.transfer(session.penalize(child), PutGraph.RETRY);
        }
        if (rejections.count() > 0) {
            FlowFile child = rejected.labelled(Output.faultAttributes(incoming, "refused", rejections.toString()));
            session.transfer(session.removeAttribute(child, Attributes.WAITING_SINCE), PutGraph.REJECTED);
            session.adjustCounter("Records rejected", rejections.count(), false);
            shared.log().warn("{}: {}", incoming.filename(), rejections);
        }
        long written = count("Vertices written: ", vertices) + count("Edges written: ", edges);
        FlowFile done = session.putAttribute(
                session.removeAllAttributes(incoming.flowFile(), OF_EARLIER_TRIES),
                Attributes.WRITTEN,
                Long.toString(written));
        if (written > 0) {
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
            session.getProvenanceReporter().send(done, location, "Records written: " + written, millis);
        }
        session.transfer(done, PutGraph.SUCCESS);
    }

    private long count(String counter, Map<String, long[]> counts) {
        counts.forEach((name, count) -> session.adjustCounter(counter + name, count[0], false));
        return counts.values().stream().mapToLong(count -> count[0]).sum();
    }

    boolean isRouted() {
        return routed;
    }

    /** Sends the whole FlowFile on as it came. What was written of it may be written again. */
    void giveUp(Relationship relationship, Map<String, String> attributes) {
        withdraw();
        session.transfer(session.putAllAttributes(withoutRetry(), attributes), relationship);
    }

    void fail(@Nullable String reason) {
        withdraw();
        Failures.route(session, withoutRetry(), PutGraph.FAILURE, Objects.toString(reason), shared.log());
    }

    private FlowFile withoutRetry() {
        return session.removeAttribute(incoming.flowFile(), Attributes.RETRY);
    }

    private void withdraw() {
        routed = true;
        waiting.withdraw();
        rejected.withdraw();
    }
}
