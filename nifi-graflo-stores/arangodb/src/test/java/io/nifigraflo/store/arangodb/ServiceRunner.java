package io.nifigraflo.store.arangodb;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationContext;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.ssl.SSLContextProvider;
import org.apache.nifi.util.MockConfigurationContext;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.MockValidationContext;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** The service in NiFi's test runner, aimed at one database. */
final class ServiceRunner implements AutoCloseable {
    static final String DATABASE = "graph";

    private final TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
    private final ArangoGraphStore service = new ArangoGraphStore();
    private final Map<PropertyDescriptor, String> properties = new HashMap<>();

    ServiceRunner(String hosts) {
        try {
            runner.addControllerService("store", service);
        } catch (InitializationException e) {
            throw new IllegalStateException(e);
        }
        set(ArangoProperties.HOSTS, hosts).set(ArangoProperties.DATABASE, DATABASE);
    }

    ServiceRunner set(PropertyDescriptor property, String value) {
        runner.setProperty(service, property, value);
        properties.put(property, value);
        return this;
    }

    ServiceRunner logInAs(String user, String password) {
        return set(ArangoProperties.USER, user).set(ArangoProperties.PASSWORD, password);
    }

    ServiceRunner trust(SSLContextProvider certificates) throws InitializationException {
        runner.addControllerService("tls", certificates);
        runner.enableControllerService(certificates);
        return set(ArangoProperties.SSL_CONTEXT_SERVICE, "tls");
    }

    List<String> validationErrors() {
        ValidationContext context = new MockValidationContext((MockProcessContext) runner.getProcessContext())
                .getControllerServiceValidationContext(service);
        return service.validate(context).stream()
                .filter(result -> !result.isValid())
                .map(ValidationResult::toString)
                .toList();
    }

    List<ConfigVerificationResult> verifyService() {
        return service.verify(configuration(), runner.getLogger(), Map.of());
    }

    ArangoGraphStore enabled() {
        if (!runner.isControllerServiceEnabled(service)) {
            runner.enableControllerService(service);
        }
        return service;
    }

    GraphStore open() throws StoreException {
        return enabled().open(SampleGraph.SCHEMA);
    }

    /** A client of the test's own, with the service's settings. */
    ArangoClient newClient() {
        return new ArangoClient(ArangoProperties.settings(configuration()));
    }

    private ConfigurationContext configuration() {
        return new MockConfigurationContext(
                service, properties, runner.getProcessContext().getControllerServiceLookup(), Map.of());
    }

    @Override
    public void close() {
        if (runner.isControllerServiceEnabled(service)) {
            runner.disableControllerService(service);
        }
    }
}
