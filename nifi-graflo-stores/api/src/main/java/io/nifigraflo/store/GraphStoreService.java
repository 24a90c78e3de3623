package io.nifigraflo.store;

import io.nifigraflo.graph.GraphSchema;
import java.util.List;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.ControllerService;

/** A database that holds a property graph. */
@Tags({"graph", "graflo", "store"})
@CapabilityDescription("A database that PutGraph writes vertices and edges to.")
public interface GraphStoreService extends ControllerService {

    /**
     * Creates what the schema needs and checks what exists. Never drops anything, and may race with other callers. The
     * result is good until the service is disabled.
     */
    GraphStore open(GraphSchema schema) throws StoreException;

    /** Checks, as named steps and without writing, whether {@link #open} and writes would work. */
    List<ConfigVerificationResult> verify(GraphSchema schema);
}
