package io.nifigraflo.store.arangodb;

import com.arangodb.Request;
import com.arangodb.util.RawBytes;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The contract against the ArangoDB at ARANGODB_URL. Each test has a scratch database, which it drops. */
@EnabledIfEnvironmentVariable(named = "ARANGODB_URL", matches = ".+")
class RealServerContractTest extends ArangoContract {
    private final String database = "graflo_test_" + UUID.randomUUID();

    @Override
    ServiceRunner configure() {
        Map<String, String> environment = System.getenv();
        return new ServiceRunner(environment.get("ARANGODB_URL"))
                .set(ArangoProperties.DATABASE, database)
                .logInAs(
                        environment.getOrDefault("ARANGODB_USER", "root"),
                        environment.getOrDefault("ARANGODB_PASSWORD", ""));
    }

    @Override
    void cleanUp(ArangoClient client) throws ArangoException {
        client.askSystemDatabase(new Call(
                "drop the scratch database",
                Request.Method.DELETE,
                "database/" + database,
                Map.of(),
                RawBytes.of(new byte[0])));
    }
}
