package io.nifigraflo.cli.engine;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.nifi.stateless.config.StatelessConfigurationException;
import org.apache.nifi.stateless.flow.StandardStatelessDataflowFactory;
import org.apache.nifi.stateless.flow.StatelessDataflow;
import org.apache.nifi.stateless.flow.TriggerResult;
import org.jspecify.annotations.Nullable;

/** One flow, running on NiFi's Stateless engine. Enqueue files at its input ports, run it, and read its outputs. */
public final class Engine implements AutoCloseable {
    private final StatelessDataflow dataflow;

    private Engine(StatelessDataflow dataflow) {
        this.dataflow = dataflow;
    }

    /** Starts the flow, which keeps its working files in a new folder. The caller removes that after closing. */
    public static Engine start(Flow flow, Nars nars, Path folder) throws IOException {
        EngineConfiguration configuration = new EngineConfiguration(folder);
        nars.unpackInto(configuration.unpackedNars());
        try {
            StatelessDataflow dataflow = new StandardStatelessDataflowFactory()
                    .createDataflow(configuration, flow.toDataflow(), new ApiClassLoader());
            requireValid(dataflow);
            dataflow.initialize(() -> true);
            return new Engine(dataflow);
        } catch (StatelessConfigurationException | IllegalStateException failure) {
            throw new EngineException("the flow did not start: " + failure.getMessage(), failure);
        }
    }

    /**
     * The engine would wait out its time-out for an invalid component. It tells what is wrong only as text, a problem
     * an indented line, and counts the services that it is about to enable among them.
     */
    private static void requireValid(StatelessDataflow dataflow) throws EngineException {
        String problems = dataflow.performValidation()
                .toString()
                .lines()
                .filter(line -> line.startsWith("\t") && !line.endsWith(" is disabled"))
                .map(String::strip)
                .distinct()
                .collect(Collectors.joining("\n"));
        if (!problems.isEmpty()) {
            dataflow.shutdown();
            throw new EngineException(problems, null);
        }
    }

    public void enqueue(String port, Path file, Map<String, String> attributes) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            dataflow.enqueue(content, attributes, port);
        } catch (RuntimeException failure) {
            throw stoppedBy(failure);
        }
    }

    /** Runs until what was enqueued has reached the output ports. */
    public Outputs run() throws IOException, InterruptedException {
        TriggerResult result = dataflow.trigger().getResult();
        if (!result.isSuccessful()) {
            throw stoppedBy(result.getFailureCause().orElse(null));
        }
        return new Outputs(result);
    }

    private static EngineException stoppedBy(@Nullable Throwable failure) {
        Throwable root = failure;
        while (root != null && root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof OutOfMemoryError exhausted) {
            throw exhausted;
        }
        return new EngineException("the flow stopped: " + root, failure);
    }

    @Override
    public void close() {
        dataflow.shutdown();
    }
}
