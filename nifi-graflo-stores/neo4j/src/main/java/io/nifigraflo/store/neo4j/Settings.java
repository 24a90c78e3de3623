package io.nifigraflo.store.neo4j;

import java.net.URI;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthToken;

/**
 * The service's configuration.
 *
 * @param database null for the user's home database
 * @param tls null for no encryption, or for what the URL's scheme trusts
 */
record Settings(
        URI server,
        @Nullable String database,
        AuthToken login,
        @Nullable SSLContext tls,
        Duration timeout,
        int elementsPerTransaction) {
    String location() {
        return database == null ? server.toString() : server + "/" + database;
    }

    @Override
    public String toString() {
        return location();
    }
}
