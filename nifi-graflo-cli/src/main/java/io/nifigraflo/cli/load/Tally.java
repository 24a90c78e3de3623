package io.nifigraflo.cli.load;

import io.nifigraflo.cli.ExitStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.nifi.flowfile.FlowFile;

/** Adds up what the processors report of a load. */
final class Tally {
    private static final List<String> FATES = List.of("mapped", "filtered", "unmatched", "rejected");

    /** The processors name only the relations that the manifest has. */
    private static final String OTHER_RELATIONS = "(undeclared or none)";

    private final Map<String, Long> fates = new LinkedHashMap<>();
    private final Counts written = new Counts();
    private final List<String> failures = new ArrayList<>();
    private long fedBack;
    private long refused;

    Tally() {
        FATES.forEach(fate -> fates.put(fate, 0L));
    }

    void addMapped(FlowFile original) {
        FATES.forEach(fate -> fates.merge(fate, Attributes.number(original, "graflo." + fate), Long::sum));
    }

    void addWritten(FlowFile records) {
        long count = Attributes.number(records, "graflo.written");
        if (count == 0) {
            return;
        }
        switch (Attributes.text(records, "graph.kind")) {
            case "vertex" -> written.vertices().merge(Attributes.text(records, "graph.type"), count, Long::sum);
            case "edge" ->
                written.edges()
                        .merge(
                                Objects.requireNonNullElse(records.getAttribute("graph.relation"), OTHER_RELATIONS),
                                count,
                                Long::sum);
            default -> fedBack += count;
        }
    }

    void addRefused(FlowFile records) {
        refused += Attributes.number(records, Attributes.RECORD_COUNT);
    }

    void addFailure(String problem) {
        failures.add(problem);
    }

    long records() {
        return fates.values().stream().mapToLong(Long::longValue).sum();
    }

    /** How many records were mapped, filtered, unmatched and rejected. */
    Map<String, Long> fates() {
        return fates;
    }

    /** Writes, so a vertex that many records describe counts many times. */
    Counts written() {
        return written;
    }

    /** Graph records written from files of refused ones, which mix types and relations. */
    long fedBack() {
        return fedBack;
    }

    /** Vertices and edges that PutGraph rejected. */
    long refused() {
        return refused;
    }

    /** One sentence for each file that could not be read. */
    List<String> failures() {
        return failures;
    }

    int exitStatus() {
        if (!failures.isEmpty()) {
            return ExitStatus.FAILURE;
        }
        long setAside = fates.getOrDefault("unmatched", 0L) + fates.getOrDefault("rejected", 0L) + refused;
        return setAside == 0 ? ExitStatus.OK : ExitStatus.SOME_REJECTED;
    }
}
