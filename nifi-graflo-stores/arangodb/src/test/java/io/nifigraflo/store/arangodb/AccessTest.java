package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException.Kind;
import io.nifigraflo.testkit.Access;
import java.util.List;
import java.util.Map;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import org.junit.jupiter.api.Test;

/** Logging in, permissions, and what Verify says of them. */
class AccessTest extends StandInFixture {
    private static final String SECRET = "pä:ss-4711";

    @Test
    void aWrongPasswordIsDeniedWithoutBeingShown() {
        server.addUser("loader", "other", Access.ROOT);

        assertFails(Kind.ACCESS_DENIED, () -> service.logInAs("loader", SECRET).open())
                .hasMessageContainingAll("HTTP 401", "password")
                .hasMessageNotContaining(SECRET)
                .hasNoCause();
        assertThat(verify())
                .extracting(ConfigVerificationResult::getOutcome)
                .containsExactly(Outcome.FAILED, Outcome.SKIPPED, Outcome.SKIPPED, Outcome.SKIPPED);
    }

    @Test
    void logsInWithAToken() throws Exception {
        server.addToken("head.claims.mark", Access.ROOT);
        service.set(ArangoProperties.AUTHENTICATION, "TOKEN").set(ArangoProperties.TOKEN, "head.claims.mark\n");

        service.open().writeVertices(people(2), UPDATE);

        assertThat(storedPeople()).hasSize(2);
    }

    @Test
    void theOwnerOfADatabaseNeverTouchesSystem() throws Exception {
        server.createDatabase(DATABASE);
        logIn(Access.ADMINISTRATE);

        assertThat(verify()).allMatch(step -> step.getOutcome() == Outcome.SUCCESSFUL);
        service.open().writeVertices(people(2), UPDATE);

        assertThat(server.requests()).allMatch(request -> request.contains(" /_db/graph/"));
    }

    @Test
    void aDatabaseThatTheUserMayNotCreateIsNamed() {
        logIn(Access.ADMINISTRATE);

        assertThat(failures()).singleElement().asString().contains("\"graph\" does not exist", "_system");
        assertFails(Kind.ACCESS_DENIED, service::open).hasMessageContaining("create the database \"graph\"");
    }

    @Test
    void aUserWhoMayOnlyWriteNeedsTheSchemaToExist() throws Exception {
        server.createDatabase(DATABASE);
        logIn(Access.READ_WRITE);
        assertThat(failures()).singleElement().asString().contains("the collection \"person\"", "Administrate");
        assertFails(Kind.ACCESS_DENIED, service::open).hasMessageContaining("create the collection \"person\"");

        server.addUser("the loader", SECRET, Access.ADMINISTRATE);
        service.open();
        server.addUser("the loader", SECRET, Access.READ_WRITE);
        assertThat(failures()).singleElement().asString().contains("lacks the collection \"nifi-graflo-ledger\".");
        server.createCollection(DATABASE, json("{'name':'nifi-graflo-ledger'}"));

        assertThat(failures()).isEmpty();
        assertThat(service.open().writeVertices(people(2), UPDATE)).isEmpty();
    }

    @Test
    void aNamedGraphThatTheUserMayNotCreateIsDeniedAndNoOutage() throws Exception {
        logIn(Access.ROOT);
        service.open();
        server.addUser("the loader", SECRET, Access.READ_WRITE);
        GraphSchema renamed =
                new GraphSchema("other", SampleGraph.SCHEMA.vertexTypes(), SampleGraph.SCHEMA.edgeTypes());

        assertFails(Kind.ACCESS_DENIED, () -> service.enabled().open(renamed))
                .hasMessageContainingAll("named graph \"other\"", "Administrate", "1004");
    }

    @Test
    void aUserWhoMayOnlyReadIsToldSo() throws Exception {
        logIn(Access.ROOT);
        GraphStore store = service.open();
        server.addUser("the loader", SECRET, Access.READ_ONLY);

        assertThat(failures()).singleElement().asString().contains("\"person\"", "may only read");
        assertFails(Kind.UNAVAILABLE, () -> store.writeVertices(people(2), UPDATE))
                .hasMessageContaining("may only read");
    }

    @Test
    void verifyingWritesNothing() {
        assertThat(service.verifyService()).hasSize(2).allMatch(step -> step.getOutcome() == Outcome.SUCCESSFUL);
        assertThat(failures()).isEmpty();
        assertThat(changes()).isEmpty();

        server.createCollection(DATABASE, json("{'name':'person'}"));
        assertThat(failures()).isEmpty();

        assertThat(server.snapshot(DATABASE)).isEqualTo(Map.of("person", Map.of()));
        assertThat(server.indexes(DATABASE, "person")).hasSize(1);
        assertThat(server.graphs(DATABASE)).isEmpty();
    }

    @Test
    void verifyNamesAnUnsuitableCollection() {
        server.createCollection(DATABASE, json("{'name':'tag','type':3}"));

        assertThat(failures()).singleElement().asString().contains("\"tag\" is an edge collection");
    }

    private void logIn(Access access) {
        server.addUser("the loader", SECRET, access);
        service.logInAs("the loader", SECRET);
    }

    private List<ConfigVerificationResult> verify() {
        return service.enabled().verify(SampleGraph.SCHEMA);
    }

    private List<String> failures() {
        return verify().stream()
                .filter(step -> step.getOutcome() == Outcome.FAILED)
                .map(ConfigVerificationResult::getExplanation)
                .toList();
    }
}
