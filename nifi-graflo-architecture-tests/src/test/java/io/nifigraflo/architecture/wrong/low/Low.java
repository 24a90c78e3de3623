package io.nifigraflo.architecture.wrong.low;

import io.nifigraflo.architecture.wrong.high.High;
import org.apache.nifi.flowfile.FlowFile;

/** Breaks the rules on purpose. */
public interface Low {
    High above();

    FlowFile flowFile();
}
