package io.nifigraflo.bench;

import io.nifigraflo.cli.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** What becomes a FlowFile. */
record Input(Path file, Map<String, String> attributes) {

    /** Copies it into the engine's content repository, which is therefore done before the clocks start. */
    void enqueue(Engine engine, String port) throws IOException {
        engine.enqueue(port, file, attributes);
    }
}
