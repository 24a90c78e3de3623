package io.nifigraflo.bench;

import static io.nifigraflo.bench.BenchFlow.INPUT;

import io.nifigraflo.cli.engine.Engine;
import io.nifigraflo.cli.engine.Outputs;
import java.io.IOException;
import java.util.List;

/** Sends FlowFiles through a flow. Only the engine's run is timed. */
record FlowRun(Engine engine, List<Input> inputs, Check check) implements Rounds.Side {

    interface Check {
        void accept(Outputs outputs) throws IOException;
    }

    @Override
    public Timing run() throws IOException, InterruptedException {
        enqueue();
        Timing start = Timing.now();
        try (Outputs outputs = engine.run()) {
            Timing taken = Timing.since(start);
            verify(outputs);
            return taken;
        }
    }

    void enqueue() throws IOException {
        for (Input input : inputs) {
            input.enqueue(engine, INPUT);
        }
    }

    void verify(Outputs outputs) throws IOException {
        Checks.expectNoFaults(outputs);
        check.accept(outputs);
    }
}
