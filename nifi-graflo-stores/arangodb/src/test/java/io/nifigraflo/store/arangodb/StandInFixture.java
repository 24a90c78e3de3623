package io.nifigraflo.store.arangodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.store.StoreException.Kind;
import io.nifigraflo.testkit.ArangoStandIn;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A fresh stand-in for each test, and a service aimed at it that is not yet enabled. */
@Timeout(120)
abstract class StandInFixture {
    static final String DATABASE = ServiceRunner.DATABASE;

    final ArangoStandIn server = ArangoStandIn.start();
    final ServiceRunner service = new ServiceRunner(server.url());

    @AfterEach
    void stop() {
        service.close();
        server.close();
        assertThat(server.notUnderstood()).isEmpty();
    }

    static AbstractThrowableAssert<?, ?> assertFails(Kind kind, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StoreException.class,
                        e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind));
    }

    /** JSON written with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    Map<String, JsonNode> storedPeople() {
        return server.documents(DATABASE, "person");
    }

    /** The requests so far that could change something. */
    List<String> changes() {
        return server.requests().stream()
                .filter(request ->
                        !request.startsWith("GET") && !request.endsWith("/cursor") && !request.endsWith("onlyget=true"))
                .toList();
    }
}
