package io.nifigraflo.cli.engine;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.stateless.flow.TriggerResult;

/** What one run left at the flow's output ports. Closing it frees all content, and lets the next run begin. */
public final class Outputs implements AutoCloseable {
    private final TriggerResult result;

    Outputs(TriggerResult result) {
        this.result = result;
    }

    /** The FlowFiles at a port: in their order of arrival, connection by connection. */
    public List<FlowFile> at(String port) {
        return result.getOutputFlowFiles(port);
    }

    public InputStream read(FlowFile flowFile) throws IOException {
        return result.readContent(flowFile);
    }

    @Override
    public void close() {
        result.acknowledge();
    }
}
