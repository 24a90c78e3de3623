package io.nifigraflo.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.nifigraflo.bench.AcknowledgingServer.Tally;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/** An {@link AcknowledgingServer} in a process of its own, whose CPU time therefore counts for neither side. */
final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;
    private final Arango arango;

    ServerProcess(Duration latency) throws IOException {
        process = Jvms.with(
                        List.of("-Xmx256m", "-XX:+UseSerialGC"),
                        AcknowledgingServer.class,
                        List.of(String.valueOf(latency.toNanos())))
                .start();
        answers = process.inputReader(UTF_8);
        arango =
                new Arango(URI.create("http://127.0.0.1:" + Integer.parseInt(answers.readLine())), "bench", "root", "");
    }

    Arango arango() {
        return arango;
    }

    Tally takeTally() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        return new ObjectMapper().readValue(answers.readLine(), Tally.class);
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
    }
}
