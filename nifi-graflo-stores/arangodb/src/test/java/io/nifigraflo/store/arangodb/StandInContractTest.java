package io.nifigraflo.store.arangodb;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.testkit.ArangoStandIn;

/** The contract through the real driver, against the stand-in. */
class StandInContractTest extends ArangoContract {
    private final ArangoStandIn server = ArangoStandIn.start();

    @Override
    ServiceRunner configure() {
        return new ServiceRunner(server.url());
    }

    @Override
    void cleanUp(ArangoClient client) {
        server.close();
        assertThat(server.notUnderstood()).isEmpty();
    }
}
