package io.nifigraflo.store.embedded;

import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.GraphStoreService;
import io.nifigraflo.store.StoreException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.nifi.annotation.behavior.SystemResource;
import org.apache.nifi.annotation.behavior.SystemResourceConsideration;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.lifecycle.OnDisabled;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.annotation.lifecycle.OnShutdown;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.controller.VerifiableControllerService;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

@Tags({"graph", "graflo", "store", "embedded", "arcadedb", "cypher"})
@CapabilityDescription("""
        Keeps a property graph in a local folder, in ArcadeDB, with no server to install. \
        One process at a time can use the folder, so each node of a NiFi cluster holds a graph of its own.""")
@SystemResourceConsideration(
        resource = SystemResource.MEMORY,
        description = "Caches up to a quarter of the heap's size in database pages, and a tenth in vertex keys.")
public class EmbeddedGraphStore extends AbstractControllerService
        implements GraphStoreService, VerifiableControllerService {

    static final PropertyDescriptor DIRECTORY = new PropertyDescriptor.Builder()
            .name("Directory")
            .description("The graph's folder, on a local disk. It must be new, empty, or hold an embedded graph.")
            .required(true)
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();

    static final PropertyDescriptor SYNC_TO_DISK = new PropertyDescriptor.Builder()
            .name("Sync To Disk")
            .description("""
                    Whether each write reaches the disk before its FlowFile goes to success. Without it, \
                    a crash of NiFi still loses nothing, but a power cut can lose or damage the graph.""")
            .required(true)
            .allowableValues("true", "false")
            .defaultValue("true")
            .build();

    private volatile @Nullable EmbeddedDatabase database;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(DIRECTORY, SYNC_TO_DISK);
    }

    @OnEnabled
    public void onEnabled(ConfigurationContext context) {
        database = new EmbeddedDatabase(
                directory(context), context.getProperty(SYNC_TO_DISK).asBoolean());
    }

    @OnDisabled
    @OnShutdown
    public void onDisabled() {
        EmbeddedDatabase open = database;
        database = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public GraphStore open(GraphSchema schema) throws StoreException {
        EmbeddedDatabase enabled = database;
        if (enabled == null) {
            throw new StoreException(StoreException.Kind.UNAVAILABLE, "The embedded store is disabled");
        }
        return enabled.open(schema);
    }

    @Override
    public List<ConfigVerificationResult> verify(GraphSchema schema) {
        return verify(directory(getConfigurationContext()), schema);
    }

    @Override
    public List<ConfigVerificationResult> verify(
            ConfigurationContext context, ComponentLog logger, Map<String, String> variables) {
        return verify(directory(context), new GraphSchema("", List.of(), List.of()));
    }

    private List<ConfigVerificationResult> verify(Path folder, GraphSchema schema) {
        EmbeddedDatabase enabled = database;
        boolean ours = enabled != null && enabled.path().equals(folder) && enabled.holdsFolder();
        return FolderVerification.run(folder, ours, schema);
    }

    private static Path directory(ConfigurationContext context) {
        return Path.of(context.getProperty(DIRECTORY)
                        .evaluateAttributeExpressions()
                        .getValue())
                .toAbsolutePath()
                .normalize();
    }
}
