package io.nifigraflo.cli.load;

import io.nifigraflo.cli.CommandException;
import io.nifigraflo.cli.ExitStatus;
import io.nifigraflo.cli.Input;
import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.cli.engine.Outputs;
import io.nifigraflo.mapping.Mapping;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.flowfile.FlowFile;

/**
 * Feeds files through the {@code load} template, one at a time. It stands in for the retry loop of a flow on the
 * canvas, which would stall the Stateless engine.
 */
final class Loader {
    private static final String GRAPH_RECORDS = "graph records";

    /** A FlowFile outside the engine. */
    private record Parcel(String port, Path content, Map<String, String> attributes) {}

    private final Engine engine;
    private final Path scratch;
    private final Outages outages;
    private final Rejects rejects;
    private final Tally tally;
    private final Progress progress;
    private final List<Parcel> waiting = new ArrayList<>();
    private long parcelsKept;
    private boolean reachedStore;

    Loader(Engine engine, Path scratch, Outages outages, Rejects rejects, Tally tally, Progress progress) {
        this.engine = engine;
        this.scratch = scratch;
        this.outages = outages;
        this.rejects = rejects;
        this.tally = tally;
        this.progress = progress;
    }

    void load(Mapping mapping, List<Input> inputs) throws IOException, InterruptedException {
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            progress.step("file " + (i + 1) + " of " + inputs.size() + ", " + input.filename(), tally.records());
            deliver(parcelOf(input, mapping));
        }
        List<Parcel> held = List.copyOf(waiting);
        for (Parcel edges : held) {
            progress.step("edges that waited for their ends", tally.records());
            edges.attributes().put(Attributes.MORE_FILES, "false");
            deliver(edges);
        }
        if (waiting.size() > held.size()) {
            throw new CommandException("edges still wait after the last file: has templates/load.json been changed?");
        }
        if (!reachedStore && tally.exitStatus() != ExitStatus.FAILURE) {
            // Files without a record still leave a graph, an empty one.
            Path nothing = Files.createFile(scratch.resolve("nothing"));
            deliver(new Parcel(GRAPH_RECORDS, nothing, Map.of(Attributes.MORE_FILES, "false")));
        }
    }

    private static Parcel parcelOf(Input input, Mapping mapping) {
        Map<String, String> attributes =
                new HashMap<>(Map.of(Attributes.FILENAME, input.filename(), Attributes.MORE_FILES, "true"));
        String resource = input.resource();
        if (resource == null) {
            return new Parcel(GRAPH_RECORDS, input.file(), attributes);
        }
        attributes.put(Attributes.RESOURCE, resource);
        String port = mapping.resource(resource).orElseThrow().buildsEdges() ? "rows with edges" : "rows of vertices";
        return new Parcel(port, input.file(), attributes);
    }

    /** Sees everything in the parcel through before the next one begins, so that later values are written later. */
    private void deliver(Parcel first) throws IOException, InterruptedException {
        Deque<Parcel> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            Parcel parcel = pending.removeFirst();
            engine.enqueue(parcel.port(), parcel.content(), parcel.attributes());
            if (parcel.content().startsWith(scratch)) {
                Files.delete(parcel.content());
            }
            List<Parcel> again;
            try (Outputs outputs = engine.run()) {
                again = collect(outputs, parcel);
            }
            if (again.isEmpty()) {
                outages.ended();
            } else {
                outages.pause(again.getFirst().attributes().getOrDefault(Attributes.REASON, ""));
                again.reversed().forEach(pending::addFirst);
            }
        }
    }

    /** Takes each output to where it belongs, and returns those that met an outage, in order. */
    private List<Parcel> collect(Outputs outputs, Parcel fed) throws IOException {
        outputs.at("original").forEach(tally::addMapped);
        outputs.at("written").forEach(tally::addWritten);
        reachedStore |= !outputs.at("written").isEmpty();
        for (FlowFile records : outputs.at("unmatched or rejected")) {
            rejects.add(outputs, records);
        }
        for (FlowFile file : outputs.at("unreadable")) {
            String problem = fed.content() + ": " + Attributes.text(file, Attributes.REASON);
            tally.addFailure(problem);
            progress.error(problem);
        }
        if (!outputs.at("failure").isEmpty()) {
            throw new CommandException(Attributes.text(outputs.at("failure").getFirst(), Attributes.REASON));
        }
        List<Parcel> again = new ArrayList<>();
        for (FlowFile records : outputs.at("retry")) {
            switch (Attributes.text(records, Attributes.RETRY)) {
                case "waiting" -> waiting.add(keep(outputs, records));
                case "unavailable" -> again.add(keep(outputs, records));
                default -> throw new CommandException(Attributes.text(records, Attributes.REASON)); // access denied
            }
        }
        for (FlowFile records : outputs.at("refused")) {
            if (again.isEmpty()) {
                tally.addRefused(records);
                rejects.add(outputs, records);
            } else { // their ends may be missing only because of the outage
                again.add(keep(outputs, records));
            }
        }
        return again;
    }

    private Parcel keep(Outputs outputs, FlowFile flowFile) throws IOException {
        Path file = scratch.resolve("parcel-" + parcelsKept++);
        try (InputStream content = outputs.read(flowFile)) {
            Files.copy(content, file);
        }
        return new Parcel(GRAPH_RECORDS, file, new HashMap<>(flowFile.getAttributes()));
    }
}
