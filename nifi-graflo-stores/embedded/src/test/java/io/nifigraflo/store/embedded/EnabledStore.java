package io.nifigraflo.store.embedded;

import java.nio.file.Path;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** The service, enabled in a test runner until closed. */
record EnabledStore(TestRunner runner, EmbeddedGraphStore service) implements AutoCloseable {

    static EnabledStore in(Path folder) throws InitializationException {
        EnabledStore store = new EnabledStore(TestRunners.newTestRunner(NoOpProcessor.class), new EmbeddedGraphStore());
        store.runner.addControllerService("store", store.service);
        store.runner.setProperty(store.service, EmbeddedGraphStore.DIRECTORY, folder.toString());
        store.runner.enableControllerService(store.service);
        return store;
    }

    @Override
    public void close() {
        if (runner.isControllerServiceEnabled(service)) {
            runner.disableControllerService(service);
        }
    }
}
