package io.nifigraflo.store.neo4j;

import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.fields;
import static io.nifigraflo.contract.SampleGraph.parallelEdge;
import static io.nifigraflo.contract.SampleGraph.people;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.store.OnExisting.KEEP;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.contract.Scan;
import io.nifigraflo.contract.SharingContract;
import io.nifigraflo.graph.Edge;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.Property;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.graph.VertexKeys;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.GraphStoreService;
import io.nifigraflo.store.Ledger;
import io.nifigraflo.store.Refusal;
import io.nifigraflo.store.StoreException;
import io.nifigraflo.testkit.neo4j.Neo4jServer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Session;
import org.neo4j.driver.summary.ProfiledPlan;

/** What the graph looks like to someone who queries the real server. */
@Tag("slow")
@Timeout(240)
class StorageTest {
    private final Neo4jServer server = Neo4jServer.shared().empty();

    @AutoClose
    private final Service service = new Service(server.url());

    private static GraphSchema schema(VertexType type, EdgeType... edges) {
        return new GraphSchema("test", List.of(type), List.of(edges));
    }

    private static VertexType type(String name, String identity, Index... indexes) {
        return new VertexType(name, name, List.of(identity), List.of(List.of(identity)), List.of(indexes), List.of());
    }

    @Test
    void declaredDatesAreNeo4jsOwnAndAreFoundByTheirText() throws Exception {
        List<Property> dates = List.of(new Property("at", Property.Type.DATETIME, false));
        GraphStore store = service.enabled()
                .open(schema(
                        new VertexType("event", "event", List.of("at"), List.of(List.of("at")), List.of(), dates),
                        new EdgeType("event", "event", null, List.of(), dates)));
        List<String> texts =
                List.of("2031-04-03", "2031-04-03T10:15:00", "2031-04-03T10:15:00.25Z", "2031-04-03T10:15:00+05:45");
        List<Vertex> events = texts.stream()
                .map(at -> new Vertex("event", VertexKeys.of(at), fields("at", at, "note", at)))
                .toList();

        store.writeVertices(events, UPDATE);
        store.writeEdges(
                List.of(edge(events.get(0), "before", events.get(1), "at", List.of("2031-01-01", "2031-01-02"))),
                UPDATE);

        assertThat(server.column("MATCH (n:event) RETURN valueType(n.at) ORDER BY n.note"))
                .containsExactly(
                        "DATE NOT NULL",
                        "LOCAL DATETIME NOT NULL",
                        "ZONED DATETIME NOT NULL",
                        "ZONED DATETIME NOT NULL");
        assertThat(server.column("MATCH (n:event) RETURN n.note")).containsExactlyInAnyOrderElementsOf(texts);
        assertThat(server.ask("MATCH ()-[e]->() RETURN e.at[1].day").asInt()).isEqualTo(2);
        for (String at : texts) {
            assertThat(store.find("event", List.of("at"), List.of(List.of(at)), 9))
                    .contains(List.of(new Vertex("event", VertexKeys.of(at), fields("at", at))));
        }
    }

    @Test
    void whatNeo4jCannotHoldIsKeptWholeAsText() throws Exception {
        BigDecimal huge = new BigDecimal("123456789012345678901234567890");
        service.open()
                .writeVertices(
                        List.of(person(
                                "a",
                                "huge",
                                huge,
                                "home",
                                fields("town", "Oslo", "area", huge),
                                "mixed",
                                Arrays.asList(1L, "x", null),
                                "point",
                                List.of(1L, 2.5),
                                "exact",
                                List.of(9007199254740993L, 2.5),
                                "",
                                "no name")),
                        UPDATE);

        assertThat(server.ask("MATCH (n:person) RETURN properties(n)").asMap())
                .isEqualTo(Map.of(
                        "_key", "a",
                        "id", "a",
                        "huge", "123456789012345678901234567890",
                        "home", "{\"town\":\"Oslo\",\"area\":123456789012345678901234567890}",
                        "mixed", "[1,\"x\",null]",
                        "point", List.of(1.0, 2.5),
                        "exact", "[9007199254740993,2.5]",
                        "_", "no name"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a`) DETACH DELETE n //`", "a\\u0060) RETURN 1 //\\\\u0060\\", "%s $rows {x}\n'\"; /* 名 😀"})
    void namesThatLookLikeCypherStayNames(String name) throws Exception {
        Index index = new Index(List.of(name), Index.Kind.PERSISTENT, true, false, true);
        Index words = new Index(List.of(name), Index.Kind.FULLTEXT, false, false, true);
        GraphSchema schema = schema(type(name, name, words), new EdgeType(name, name, name, List.of(index), List.of()));
        Vertex vertex = new Vertex(name, VertexKeys.of(name), fields(name, name));
        Edge loop = edge(vertex, name, vertex, name, name);
        GraphStore store = service.enabled().open(schema);

        assertThat(store.writeVertices(List.of(vertex), UPDATE)).isEmpty();
        assertThat(store.writeEdges(List.of(loop), UPDATE)).isEmpty();

        assertThat(server.ask("MATCH (n)-[e]->() RETURN labels(n) + type(e) + keys(n) + keys(e)")
                        .asList())
                .containsExactlyInAnyOrder(name, name, name, name, "_key", "_key");
        assertThat(service.enabled().verify(schema).getLast().getExplanation()).isEqualTo("All exist");
        assertThat(store.find(name, List.of(name), List.of(List.of(name)), 9)).contains(List.of(vertex));
        assertThat(store.edgesFrom(List.of(vertex.id()), name, name))
                .extracting(Edge::key)
                .containsExactly(loop.key());
        assertThat(store.readEdges(List.of(loop))).containsExactly(loop);
        assertThat(store.readVertices(List.of(vertex.id()))).containsExactly(vertex);
        assertThat(Scan.<Vertex>all(pages -> store.scanVertices(name, pages))).containsExactly(vertex);
        assertThat(Scan.<Edge>all(pages -> store.scanEdges(Set.of(name), pages)))
                .containsExactly(loop);
        assertThat(Scan.<Edge>all(pages -> store.scanEdgesOf(vertex.id(), pages)))
                .containsExactly(loop);
        assertThat(store.removeVertices(List.of(vertex.id())).edgesByRelation()).isEqualTo(Map.of(name, 1L));
    }

    @Test
    void relationsThatCannotBeATypeShareOne() throws Exception {
        Vertex ann = person("ann");
        List<String> relations = List.of("", "a\0b", "_edge", "_other", "r".repeat(20_000));
        GraphStore store = service.open();
        store.writeVertices(List.of(ann), UPDATE);

        assertThat(store.writeEdges(
                        relations.stream().map(name -> edge(ann, name, ann)).toList(), UPDATE))
                .isEmpty();

        assertThat(server.column("MATCH ()-[e:_other]->() RETURN e._relation"))
                .containsExactlyInAnyOrderElementsOf(relations);
    }

    @Test
    void aValueTooLargeForItsIndexOrANameThatNeo4jForbidsCostsOnlyItsVertex() throws Exception {
        List<Vertex> vertices =
                List.of(person("a"), person("b", "code", "x".repeat(20_000)), person("c", "a\0b", 1L), person("e"));

        List<Refusal> refusals = service.open().writeVertices(vertices, UPDATE);

        assertThat(refusals).extracting(Refusal::position).containsExactly(1, 2);
        assertThat(server.column("MATCH (n:person) RETURN n.id")).containsExactlyInAnyOrder("a", "e");
    }

    @Test
    void anUndeclaredRelationPastTheLimitIsRefusedAndTheOthersAreWritten() throws Exception {
        Vertex ann = person("ann");
        Layout layout = new Layout(SampleGraph.SCHEMA);
        try (Connection connection = new Connection(Neo4jProperties.settings(service.configuration()))) {
            Neo4jWrites writes = new Neo4jWrites(connection, layout, new Neo4jProvisioning(connection, layout, 2));
            writes.vertices(List.of(ann), UPDATE);

            assertThat(writes.edges(List.of(edge(ann, "knows", ann), edge(ann, "one too many", ann)), UPDATE))
                    .extracting(Refusal::position)
                    .containsExactly(1);
        }
        assertThat(server.column("MATCH ()-[e]->() RETURN type(e)")).containsExactly("knows");
    }

    @Test
    void anEdgeWhoseEndHasGoneIsNotLostInSilence() throws Exception {
        GraphStore store = service.open();

        assertThatThrownBy(() -> store.writeEdges(List.of(edge(person("a"), "knows", person("b"))), UPDATE))
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.UNAVAILABLE));
    }

    @Test
    void eightTasksOfTwoServicesLoseAndDoubleNoEdgeOfOneHub() throws Exception {
        List<Vertex> people = people(1500);
        Vertex hub = people.getFirst();
        server.reset();
        try (Service second = new Service(server.url())) {
            List<GraphStoreService> services = List.of(service.enabled(), second.enabled());
            SharingContract.together(task -> {
                GraphStore store = services.get(task % 2).open(SampleGraph.SCHEMA);
                List<Vertex> own = new ArrayList<>(people);
                Collections.shuffle(own, new Random(task));
                assertThat(store.writeVertices(own, KEEP)).isEmpty();
                assertThat(store.writeEdges(
                                own.stream()
                                        .flatMap(other -> Stream.of(
                                                edge(hub, "shared", other, "by" + task, true),
                                                parallelEdge(task, other, "own", hub)))
                                        .toList(),
                                UPDATE))
                        .isEmpty();
            });
        }

        assertThat(server.ask("MATCH (n:person) RETURN count(n)").asInt()).isEqualTo(1500);
        assertThat(server.ask("MATCH ()-[e:own]->() RETURN [count(e), count(DISTINCT e._key)]")
                        .asList())
                .containsExactly(12_000L, 12_000L);
        assertThat(server.column("MATCH ()-[e:shared]->() RETURN size(keys(e))"))
                .hasSize(1500)
                .containsOnly(9L);
    }

    @Test
    void anEdgeIsFoundWithoutWalkingTheEdgesOfItsEnds() throws Exception {
        Vertex ann = person("ann");
        Vertex bo = person("bo");
        GraphStore store = service.open();
        store.writeVertices(List.of(ann, bo), UPDATE);
        store.writeEdges(
                IntStream.range(0, 2000)
                        .mapToObj(i -> parallelEdge(i, ann, "knows", bo))
                        .toList(),
                UPDATE);
        String merge = Upsert.of(new RelationshipKind("person", "knows", "person"), UPDATE)
                .ofAll()
                .cypher();

        try (Session session = server.session()) {
            Map<String, Object> oneEdge = Map.of("rows", List.of(List.of(Map.of("_key", "new"), "ann", "bo")));
            assertThat(reads(session.run("PROFILE " + merge, oneEdge).consume().profile()))
                    .isBetween(1L, 50L);
        }
    }

    @Test
    void aPageOfASweepOrOfTheLedgerCostsNoMoreThanItsOwnRows() throws Exception {
        List<Vertex> people = SampleGraph.people(2000);
        GraphStore store = service.open();
        store.writeVertices(people, UPDATE);
        store.writeEdges(
                people.stream().map(person -> edge(person, "knows", person)).toList(), UPDATE);
        service.enabled()
                .ledger()
                .write(people.stream().collect(Collectors.toMap(person -> person.key() + "/x", Vertex::key)), UPDATE);
        Map<String, Object> tenRows =
                Map.of("after", "1", "end", "g", "limit", 10, "rows", Collections.nCopies(10, List.of("absent")));

        try (Session session = server.session()) {
            for (String cypher : List.of(
                    Neo4jReads.pageOfVertices("person").cypher(),
                    Neo4jReads.pageOfEdges("knows").cypher(),
                    Neo4jLedger.PAGE,
                    Neo4jLedger.READ)) {
                assertThat(reads(session.run("PROFILE " + cypher, tenRows)
                                .consume()
                                .profile()))
                        .as(cypher)
                        .isBetween(10L, 300L);
            }
        }
    }

    private static long reads(ProfiledPlan plan) {
        return plan.dbHits()
                + plan.children().stream().mapToLong(StorageTest::reads).sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'7'", "7", "7.0"})
    void aNodeWithoutAKeyIsNeverDoubledAndCostsOnlyItsOwnVertex(String id) throws Exception {
        GraphStore store = service.enabled().open(schema(type("twin", "id")));
        server.run("CREATE (:twin {id: " + id + "}), (:twin {id: '8'}), (:twin {_key: '8', id: '8'})");
        List<Vertex> twins = Stream.of("007", "7", "8")
                .map(key -> new Vertex("twin", key, Fields.of(Map.of("id", key))))
                .toList();

        assertThat(store.writeVertices(twins, UPDATE)).singleElement().satisfies(refusal -> {
            assertThat(refusal.position()).isOne();
            assertThat(refusal.reason()).contains("--adopt");
        });
        assertThat(server.column("MATCH (n:twin) WHERE n._key IS NOT NULL RETURN n._key"))
                .containsExactlyInAnyOrder("007", "8");
    }

    @Test
    void thatHoldsAlsoForAnIdentityOfWhichAPartIsAbsent() throws Exception {
        server.run("CREATE (:seat {row: 'a'}), (:seat {row: 'b', no: 1}), (:seat {row: 'c', no: ''})");
        GraphStore store = service.enabled()
                .open(schema(new VertexType("seat", "seat", List.of("row", "no"), List.of(), List.of(), List.of())));
        List<Vertex> seats = List.of(
                new Vertex("seat", "a,", Fields.of(Map.of("row", "a"))),
                new Vertex("seat", "b,", Fields.of(Map.of("row", "b"))),
                new Vertex("seat", "a,1", Fields.of(Map.of("row", "a", "no", "1"))),
                new Vertex("seat", "b,1", Fields.of(Map.of("row", "b", "no", "1"))),
                new Vertex("seat", "c,", Fields.of(Map.of("row", "c"))));

        assertThat(store.writeVertices(seats, UPDATE)).map(Refusal::position).containsExactly(0, 3, 4);
    }

    @Test
    void keysThatAnotherToolHasMadeAreRefused() {
        server.run("CREATE (:person {_key: '1', id: 'a'})");

        assertThatThrownBy(service::open)
                .hasMessageStartingWith("The label \"person\"")
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.UNSUITABLE));
        assertThat(service.enabled().verify(SampleGraph.SCHEMA).getLast().getOutcome())
                .isEqualTo(Outcome.FAILED);
    }

    @Test
    void anotherToolsOwnLabelsAreLeftAlone() throws Exception {
        server.run("CREATE (:Robot {id: 'a'})-[:knows]->(:Robot {id: 'b'})");

        assertThat(service.open().writeVertices(people(1), UPDATE)).isEmpty();
        assertThat(server.ask("MATCH (n) RETURN count(n)").asInt()).isEqualTo(3);
    }

    @Test
    void aUniqueIndexThatTheStoredValuesBreakIsRefusedByName() throws Exception {
        server.run("CREATE (:twin {_key: 'a', id: 'a', code: 1}), (:twin {_key: 'b', id: 'b', code: 1})");
        GraphSchema schema =
                schema(type("twin", "id", new Index(List.of("code"), Index.Kind.PERSISTENT, true, false, true)));

        assertThatThrownBy(() -> service.enabled().open(schema))
                .hasMessageContaining("a uniqueness constraint on [code] of \"twin\"")
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.UNSUITABLE));
    }

    @Test
    void verifyingAndReadingTheLedgerCreateNothingAndItsEntriesAreEasyToLeaveOut() throws Exception {
        server.reset();
        Ledger ledger = service.enabled().ledger();

        assertThat(service.enabled().verify(SampleGraph.SCHEMA).getLast().getExplanation())
                .contains("[email] of \"person\"");
        assertThat(ledger.read(List.of("a"))).isEmpty();
        assertThat(ledger.scan("a", null, 5).entries()).isEmpty();
        assertThat(server.run("SHOW RANGE INDEXES")).isEmpty();

        service.open().writeVertices(people(2), UPDATE);
        ledger.write(Map.of("a", "1"), KEEP);
        assertThat(server.ask("MATCH (n:!_NifiGrafloLedger) RETURN count(n)").asInt())
                .isEqualTo(2);
        assertThat(server.ask("MATCH (n) RETURN count(n._key)").asInt()).isEqualTo(2);
    }
}
