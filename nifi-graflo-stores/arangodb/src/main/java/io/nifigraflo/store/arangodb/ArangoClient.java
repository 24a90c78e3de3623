package io.nifigraflo.store.arangodb;

import com.arangodb.ArangoDB;
import com.arangodb.ArangoDBException;
import com.arangodb.ArangoDBMultipleException;
import com.arangodb.Protocol;
import com.arangodb.http.HttpProtocolConfig;
import com.arangodb.util.RawBytes;
import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;

/**
 * Sends requests through the driver, and fails over between hosts. Each host has a driver of its own, because the
 * driver's fail-over resends no write, ignores time-outs, and skips hosts when several requests fail together.
 */
final class ArangoClient implements AutoCloseable {
    static final String SYSTEM_DATABASE = "_system";
    private static final int EVENT_LOOPS = 2;
    private static final int STREAMS_PER_CONNECTION = 32;
    /** The driver tries to connect three times before its request can time out. */
    private static final int TIMEOUTS_PER_CALL = 4;

    private final Settings settings;
    private final Vertx vertx;
    private final List<ArangoDB> drivers;
    private final AtomicInteger currentHost = new AtomicInteger();
    private final Semaphore slots;
    private final Workers workers;
    private volatile boolean closed;

    ArangoClient(Settings settings) {
        this.settings = settings;
        this.slots = new Semaphore(settings.concurrentRequests(), true);
        this.workers = new Workers(settings.concurrentRequests());
        // Vert.x and the driver find their parts through the context class loader.
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(ArangoClient.class.getClassLoader());
        try {
            this.vertx = Vertx.vertx(new VertxOptions()
                    .setEventLoopPoolSize(EVENT_LOOPS)
                    .setUseDaemonThread(true)
                    .setFileSystemOptions(new FileSystemOptions()
                            .setClassPathResolvingEnabled(false)
                            .setFileCachingEnabled(false)));
            this.drivers = settings.hosts().stream().map(this::driver).toList();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    Settings settings() {
        return settings;
    }

    Workers workers() {
        return workers;
    }

    String location() {
        return settings.hosts().get(currentHost.get()) + "/_db/" + settings.database();
    }

    /** The answer's body. The call must be safe to repeat, since each host may get it once. */
    byte[] send(Call call) throws ArangoException {
        return send(call, settings.database(), drivers.size());
    }

    JsonNode ask(Call call) throws ArangoException {
        return tree(call, send(call));
    }

    /** For a call that must not be repeated. */
    JsonNode askOnce(Call call) throws ArangoException {
        return tree(call, send(call, settings.database(), 1));
    }

    JsonNode askSystemDatabase(Call call) throws ArangoException {
        return tree(call, send(call, SYSTEM_DATABASE, drivers.size()));
    }

    @Override
    public void close() {
        closed = true;
        drivers.forEach(ArangoDB::shutdown);
        vertx.close().toCompletionStage().toCompletableFuture().join();
        workers.close();
    }

    private byte[] send(Call call, String database, int hostsToTry) throws ArangoException {
        slots.acquireUninterruptibly();
        try {
            int first = currentHost.get();
            for (int tried = 1; ; tried++) {
                int host = (first + tried - 1) % drivers.size();
                try {
                    return sendTo(host, call, database);
                } catch (ArangoException e) {
                    if (!e.isHostDown()) {
                        throw e;
                    }
                    currentHost.compareAndSet(host, (host + 1) % drivers.size());
                    if (tried == hostsToTry) {
                        throw e;
                    }
                }
            }
        } finally {
            slots.release();
        }
    }

    private byte[] sendTo(int host, Call call, String database) throws ArangoException {
        if (closed) {
            throw ArangoException.disabled();
        }
        try {
            RawBytes body = drivers.get(host)
                    .async()
                    .execute(call.to(database), RawBytes.class)
                    .orTimeout(settings.timeout().toMillis() * TIMEOUTS_PER_CALL, TimeUnit.MILLISECONDS)
                    .join()
                    .getBody();
            return body == null ? new byte[0] : body.get();
        } catch (CompletionException | ArangoDBException e) {
            throw failure(call, settings.hosts().get(host), e);
        }
    }

    /** The driver's own message for an HTTP error is left out: it may quote a proxy's page, and that the credentials. */
    private ArangoException failure(Call call, Host host, Throwable failure) {
        if (failure instanceof ArangoDBException error && error.getResponseCode() != null) {
            int number = Objects.requireNonNullElse(error.getErrorNum(), ErrorNumbers.NONE);
            return ArangoException.ofRequest(
                    call.action(), host, error.getResponseCode(), number, error.getErrorMessage());
        }
        if (failure instanceof ArangoDBMultipleException several
                && !several.getExceptions().isEmpty()) {
            return failure(call, host, several.getExceptions().getLast());
        }
        if (failure.getCause() != null && !(failure instanceof SSLException)) {
            return failure(call, host, failure.getCause());
        }
        String why =
                switch (failure) {
                    case TimeoutException timeout ->
                        "no answer within " + settings.timeout().toMillis() + " ms";
                    case SSLException tls ->
                        "TLS failed: "
                                + Objects.requireNonNullElse(tls.getCause(), tls)
                                        .getMessage();
                    default ->
                        Objects.requireNonNullElse(
                                failure.getMessage(), failure.getClass().getSimpleName());
                };
        return ArangoException.unavailable("Could not " + call.action() + " at " + host + ": " + why, failure);
    }

    private static JsonNode tree(Call call, byte[] answer) throws ArangoException {
        JsonNode tree;
        try {
            tree = Json.MAPPER.readTree(answer);
        } catch (IOException e) {
            throw call.unreadableAnswer();
        }
        // Every answer that is read as a tree says "error": false.
        if (tree.path("error").asBoolean(true)) {
            throw call.unreadableAnswer();
        }
        return tree;
    }

    private ArangoDB driver(Host host) {
        Settings.Credentials credentials = settings.credentials();
        ArangoDB.Builder builder = new ArangoDB.Builder()
                .host(host.name(), host.port())
                .useSsl(host.tls())
                .sslContext(settings.tls())
                .protocol(settings.protocol())
                .protocolConfig(HttpProtocolConfig.builder().vertx(vertx).build())
                .maxConnections(
                        settings.protocol() == Protocol.HTTP_JSON
                                ? settings.concurrentRequests()
                                : Math.ceilDiv(settings.concurrentRequests(), STREAMS_PER_CONNECTION))
                .timeout(Math.toIntExact(settings.timeout().toMillis()))
                .password(credentials.password())
                .jwt(credentials.token());
        if (credentials.user() != null) {
            builder.user(credentials.user());
        }
        return builder.build();
    }
}
