package io.nifigraflo.cli.engine;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.nifi.flowfile.FlowFile;

/** What one run left at the flow's output ports. Closing it frees all content, and lets the next run begin. */
public interface Outputs extends AutoCloseable {

    /** The FlowFiles at a port: in their order of arrival, connection by connection. */
    List<FlowFile> at(String port);

    InputStream read(FlowFile flowFile) throws IOException;

    @Override
    void close();
}
