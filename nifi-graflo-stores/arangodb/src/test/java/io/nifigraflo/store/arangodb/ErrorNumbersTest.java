package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of ArangoDB's errors are outages, which are bad data, and which last. */
class ErrorNumbersTest extends StandInFixture {

    @ParameterizedTest
    @ValueSource(ints = {30, 1457, 1460, 1482, 1492})
    void aCreationThatFailsForNowIsAnOutageDespiteItsStatus(int number) throws Exception {
        server.failNextCreation(number);
        assertFails(Kind.UNAVAILABLE, service::open)
                .hasMessageContainingAll("create the database", "HTTP 400, error " + number);

        server.createDatabase(DATABASE);
        server.failNextCreation(number);
        assertFails(Kind.UNAVAILABLE, service::open)
                .hasMessageContainingAll("create the index", "HTTP 400, error " + number);

        assertThat(service.open().writeVertices(people(1), UPDATE)).isEmpty();
    }

    @Test
    void anIndexThatStoredValuesBreakIsNoOutage() {
        server.createCollection(DATABASE, json("{'name':'person'}"));
        server.insert(DATABASE, "person", json("{'_key':'a','email':'x'}"));
        server.insert(DATABASE, "person", json("{'_key':'b','email':'x'}"));

        assertFails(Kind.UNSUITABLE, service::open).hasMessageContainingAll("[email]", "HTTP 400, error 1210");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 17, 1504, 1505, 1524, 1542, 1543, 1561, 1562, 1563, 1569, 1572, 1593, 1594})
    void aBadDocumentIsRefusedAloneWhetherItFailsItsItemOrItsRequest(int number) throws Exception {
        server.refuseKey("p3", number, "bad value");
        server.refuseRequestsWith("p17", number);

        assertThat(service.open().writeVertices(people(20), UPDATE))
                .allMatch(refusal -> refusal.reason().contains("error " + number))
                .extracting(Refusal::position)
                .containsExactly(3, 17);

        assertThat(storedPeople()).hasSize(18);
    }

    @Test
    void aSmartJoinsRuleForKeysMakesTheCollectionUnsuitable() throws Exception {
        GraphStore store = service.open();
        server.refuseKey("p1", 4007, "shard key value must be prefixed");

        assertFails(Kind.UNSUITABLE, () -> store.writeVertices(people(2), UPDATE))
                .hasMessageContaining("error 4007");
    }
}
