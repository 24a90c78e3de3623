package io.nifigraflo.bench;

import io.nifigraflo.cli.engine.Outputs;
import io.nifigraflo.flowfile.Attributes;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.nifi.flowfile.FlowFile;

/** A run counts only if it did all of its work. */
final class Checks {
    private Checks() {}

    static void expect(String what, long actual, long expected) {
        if (actual != expected) {
            throw new IllegalStateException("expected " + expected + " " + what + ", but found " + actual);
        }
    }

    static void expectAtLeast(String what, long actual, long least) {
        if (actual < least) {
            throw new IllegalStateException("expected at least " + least + " " + what + ", but found " + actual);
        }
    }

    static void expectNoFaults(Outputs outputs) {
        List<FlowFile> faults = outputs.at(BenchFlow.FAULTS);
        if (!faults.isEmpty()) {
            throw new IllegalStateException(
                    "records were set aside: " + faults.getFirst().getAttributes());
        }
    }

    /** The records at a port, counted in the content itself, which is JSON Lines. */
    static long records(Outputs outputs, String port) throws IOException {
        long lines = 0;
        for (FlowFile flowFile : outputs.at(port)) {
            try (BufferedReader content =
                    new BufferedReader(new InputStreamReader(outputs.read(flowFile), StandardCharsets.UTF_8))) {
                lines += content.lines().count();
            }
        }
        return lines;
    }

    /** The records that PutGraph says it wrote. */
    static long written(Outputs outputs) {
        return outputs.at(BenchFlow.SUCCESS).stream()
                .mapToLong(flowFile -> Long.parseLong(flowFile.getAttribute(Attributes.WRITTEN)))
                .sum();
    }
}
