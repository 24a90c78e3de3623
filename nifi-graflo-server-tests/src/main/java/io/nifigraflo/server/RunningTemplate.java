package io.nifigraflo.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A template that runs on a NiFi server of its own, with the heap that NiFi ships with and no other option. */
public final class RunningTemplate implements AutoCloseable {
    private final NifiServer nifi;
    private final Group group;

    /**
     * @param graph as for {@code flow --to}
     * @param passwords the parameters that can be set only on the canvas
     */
    public RunningTemplate(
            Path folder, String template, String graph, Map<String, String> parameters, Map<String, String> passwords)
            throws IOException {
        nifi = new NifiServer(folder, NifiServer.singleNode(), List.of());
        nifi.awaitReady();
        group = Group.upload(nifi.api(), template, Distribution.flow(template, parameters, "--to", graph))
                .set(passwords)
                .enable()
                .start();
    }

    public Duration cpuTime() {
        return nifi.cpuTime();
    }

    /** Waits until no FlowFile is left. */
    public void awaitIdle() {
        Await.until(() -> assertThat(group.queued()).isZero());
    }

    @Override
    public void close() {
        nifi.kill();
    }
}
