package io.nifigraflo.store.arangodb;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No service here is ever enabled, so no host is contacted. */
class ValidationTest {

    @ParameterizedTest
    @ValueSource(strings = {"http://arango_db:8529", "HTTPS://a.example.org:8529/ , https://[2001:db8::1]:443"})
    void acceptsHosts(String hosts) {
        assertThat(new ServiceRunner(hosts).validationErrors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "http://root:hunter2@db.example.org:8529 | user or password",
                "http://root:hunter2 | entry 1",
                "db.example.org:8529 | entry 1",
                "http://db.example.org | the usual port is 8529",
                "http://db.example.org:85290 | entry 1",
                "http://db.example.org:8529,http://db.example.org:8529/_db/g?password=hunter2 | entry 2",
                "https://a.example.org:8529,http://b.example.org:8529 | mixed"
            })
    void refusesHostsWithoutRepeatingThem(String hosts, String reason) {
        assertThat(new ServiceRunner(hosts).validationErrors())
                .singleElement()
                .asString()
                .contains(reason)
                .doesNotContain("hunter2");
    }

    @Test
    void refusesAnIllegalDatabaseAndABrokenToken() {
        ServiceRunner service = new ServiceRunner("http://db.example.org:8529")
                .set(ArangoProperties.DATABASE, "a/b")
                .set(ArangoProperties.AUTHENTICATION, "TOKEN")
                .set(ArangoProperties.TOKEN, "hunter2\nmore");

        assertThat(service.validationErrors()).hasSize(2).noneMatch(error -> error.contains("hunter2"));
    }
}
