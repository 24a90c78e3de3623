package io.nifigraflo.store.neo4j;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.GraphStoreService;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.ssl.SSLContextProvider;
import org.apache.nifi.util.MockConfigurationContext;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.MockValidationContext;
import org.apache.nifi.util.NoOpProcessor;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** The service in NiFi's test runner. */
final class Service implements AutoCloseable {
    private final TestRunner runner = TestRunners.newTestRunner(NoOpProcessor.class);
    private final Neo4jGraphStore store = new Neo4jGraphStore();
    private final Map<PropertyDescriptor, String> properties = new HashMap<>();

    Service(String url) {
        try {
            runner.addControllerService("neo4j", store);
        } catch (InitializationException e) {
            throw new IllegalStateException(e);
        }
        with("URL", url).with("Password", Neo4jServer.PASSWORD);
    }

    Service with(String property, String value) {
        runner.setProperty(store, property, value);
        properties.put(store.getPropertyDescriptor(property), value);
        return this;
    }

    Service trusting(KeyStore certificates) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(certificates);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        Tls tls = new Tls(context);
        runner.addControllerService("tls", tls);
        runner.enableControllerService(tls);
        return with("SSL Context Service", "tls");
    }

    List<String> complaints() {
        return store
                .validate(new MockValidationContext((MockProcessContext) runner.getProcessContext())
                        .getControllerServiceValidationContext(store))
                .stream()
                .filter(result -> !result.isValid())
                .map(Object::toString)
                .toList();
    }

    /** Presses Verify on the service itself. */
    List<ConfigVerificationResult> verify() {
        return store.verify(configuration(), runner.getLogger(), Map.of());
    }

    MockConfigurationContext configuration() {
        return new MockConfigurationContext(
                store, properties, runner.getProcessContext().getControllerServiceLookup(), Map.of());
    }

    GraphStoreService enabled() {
        if (!runner.isControllerServiceEnabled(store)) {
            runner.enableControllerService(store);
        }
        return store;
    }

    GraphStore open() throws StoreException {
        return enabled().open(SampleGraph.SCHEMA);
    }

    @Override
    public void close() {
        store.disconnect();
    }

    private static final class Tls extends AbstractControllerService implements SSLContextProvider {
        private final SSLContext context;

        Tls(SSLContext context) {
            this.context = context;
        }

        @Override
        public SSLContext createContext() {
            return context;
        }

        @Override
        public Optional<X509ExtendedKeyManager> createKeyManager() {
            return Optional.empty();
        }

        @Override
        public X509TrustManager createTrustManager() {
            throw new UnsupportedOperationException();
        }
    }
}
