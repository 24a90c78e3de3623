package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.store.StoreException.Kind;
import io.nifigraflo.testkit.ArangoStandIn;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.ssl.SSLContextProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS, HTTP/2 and class loading. */
class TransportTest extends StandInFixture {
    private static final String STORE_PASSWORD = "test-only";
    private static SSLContext forLoopback;
    private static SSLContext forAnotherHost;

    /** Holds one self-signed certificate, and trusts only that. */
    private static final class Certificates extends AbstractControllerService implements SSLContextProvider {
        private final SSLContext context;

        Certificates(SSLContext context) {
            this.context = context;
        }

        @Override
        public SSLContext createContext() {
            return context;
        }

        @Override
        public Optional<X509ExtendedKeyManager> createKeyManager() {
            throw new UnsupportedOperationException();
        }

        @Override
        public X509TrustManager createTrustManager() {
            throw new UnsupportedOperationException();
        }
    }

    @BeforeAll
    static void makeCertificates(@TempDir Path folder) throws Exception {
        forLoopback = selfSigned(folder.resolve("loopback.p12"), "ip:127.0.0.1");
        forAnotherHost = selfSigned(folder.resolve("other.p12"), "dns:other.example.org");
    }

    @Test
    void writesOverTlsToATrustedHost() throws Exception {
        try (ArangoStandIn secure = ArangoStandIn.startWithTls(forLoopback)) {
            service.set(ArangoProperties.HOSTS, secure.url()).trust(new Certificates(forLoopback));

            service.open().writeVertices(people(2), UPDATE);

            assertThat(secure.documents(DATABASE, "person")).hasSize(2);
        }
    }

    @Test
    void sendsNothingToAHostThatTheJvmDoesNotTrust() {
        try (ArangoStandIn secure = ArangoStandIn.startWithTls(forLoopback)) {
            service.set(ArangoProperties.HOSTS, secure.url());

            assertFails(Kind.UNAVAILABLE, service::open).hasMessageContainingAll("TLS failed", "certification path");
            assertThat(secure.requests()).isEmpty();
        }
    }

    @Test
    void sendsNothingToAHostWithAnothersCertificate() throws Exception {
        try (ArangoStandIn secure = ArangoStandIn.startWithTls(forAnotherHost)) {
            service.set(ArangoProperties.HOSTS, secure.url()).trust(new Certificates(forAnotherHost));

            assertFails(Kind.UNAVAILABLE, service::open)
                    .hasMessageContainingAll("TLS failed", "subject alternative names");
            assertThat(secure.requests()).isEmpty();
        }
    }

    @Test
    void certificatesForPlainHttpAreInvalid() throws Exception {
        service.trust(new Certificates(forLoopback));

        assertThat(service.validationErrors()).singleElement().asString().contains("nothing would be encrypted");
    }

    @Test
    void speaksHttp2WhenAsked() throws Exception {
        Set<HttpVersion> seen = ConcurrentHashMap.newKeySet();
        Vertx vertx = Vertx.vertx();
        try {
            HttpClient toStandIn = vertx.createHttpClient();
            HttpServer proxy = vertx.createHttpServer()
                    .requestHandler(request -> {
                        seen.add(request.version());
                        forward(request, toStandIn);
                    })
                    .listen(0, "127.0.0.1")
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
            service.set(ArangoProperties.HOSTS, "http://127.0.0.1:" + proxy.actualPort())
                    .set(ArangoProperties.PROTOCOL, "HTTP_2");

            service.open().writeVertices(people(2500), UPDATE);
        } finally {
            vertx.close().toCompletionStage().toCompletableFuture().get();
        }

        assertThat(seen).containsExactly(HttpVersion.HTTP_2);
        assertThat(storedPeople()).hasSize(2500);
    }

    @Test
    void worksUnderAForeignContextClassLoader() throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
        try {
            service.open().writeVertices(people(2), UPDATE);
            assertThat(thread.getContextClassLoader()).isSameAs(ClassLoader.getPlatformClassLoader());
        } finally {
            thread.setContextClassLoader(original);
        }

        assertThat(storedPeople()).hasSize(2);
    }

    private void forward(HttpServerRequest request, HttpClient client) {
        request.body()
                .compose(body -> client.request(request.method(), server.port(), "127.0.0.1", request.uri())
                        .compose(forwarded -> forwarded.send(body).compose(answer -> {
                            request.response().setStatusCode(answer.statusCode());
                            return answer.body();
                        })))
                .onSuccess(body -> request.response().end(body));
    }

    private static SSLContext selfSigned(Path file, String subjectName) throws Exception {
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=" + subjectName,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        STORE_PASSWORD)
                .redirectErrorStream(true)
                .start();
        String output = new String(keytool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, STORE_PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
