package io.nifigraflo.store.arangodb;

import static io.nifigraflo.contract.SampleGraph.city;
import static io.nifigraflo.contract.SampleGraph.edge;
import static io.nifigraflo.contract.SampleGraph.fields;
import static io.nifigraflo.contract.SampleGraph.person;
import static io.nifigraflo.contract.SampleGraph.tag;
import static io.nifigraflo.store.OnExisting.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.VertexType;
import io.nifigraflo.graph.Vertex;
import io.nifigraflo.store.GraphStore;
import io.nifigraflo.store.StoreException.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest extends StandInFixture {

    @Test
    void createsCollectionsIndexesAndOneGraphOnce() throws Exception {
        service.open();
        List<String> firstChanges = changes();
        service.open();

        assertThat(changes()).isEqualTo(firstChanges);
        assertThat(server.collections(DATABASE))
                .containsExactly("cities", "person", "person_cities_edges", "person_person_edges", "tag");
        assertThat(indexes("person")).containsExactly("id", "code", "first name,born", "email unique sparse");
        assertThat(indexes("tag")).containsExactly("label");
        assertThat(indexes("person_cities_edges")).containsExactly("lease,relation unique sparse");
        assertThat(server.graphs(DATABASE)).hasSize(1);
        assertThat(definitions("sample_graph"))
                .containsExactly("person person_person_edges person", "person person_cities_edges cities");
        assertThat(graph("sample_graph").path("orphanCollections")).hasToString(json("['tag']"));
    }

    @Test
    void aFulltextIndexIsCreatedOnceAndNeverUnique() throws Exception {
        GraphSchema schema = notesWithIndex("text", Index.Kind.FULLTEXT);

        service.enabled().open(schema);
        service.enabled().open(schema);

        assertThat(server.indexes(DATABASE, "note").path(1).path("type").asText())
                .isEqualTo("fulltext");
        assertThat(changes()).filteredOn(request -> request.contains("/index")).hasSize(1);
    }

    @Test
    void refusesAFulltextIndexOnVersion4ByName() throws Exception {
        server.createDatabase(DATABASE);
        server.actAsVersion("4.0.0");

        assertFails(Kind.UNSUITABLE, () -> service.enabled().open(notesWithIndex("text", Index.Kind.FULLTEXT)))
                .hasMessageContainingAll("fulltext index on [text] of \"note\"", "version 4");

        assertThat(changes()).isEmpty();
        service.enabled().open(notesWithIndex("text", Index.Kind.PERSISTENT));
        assertThat(indexes("note")).containsExactly("text unique sparse");
    }

    @Test
    void refusesADeclaredIndexOnANameWithADot() {
        GraphSchema ofVertices = notesWithIndex("a.b", Index.Kind.PERSISTENT);
        GraphSchema ofEdges = new GraphSchema(
                "g",
                notesWithIndex("a", Index.Kind.PERSISTENT).vertexTypes(),
                List.of(new EdgeType(
                        "note", "note", "r", ofVertices.vertexTypes().getFirst().indexes(), List.of())));

        assertFails(Kind.UNSUITABLE, () -> service.enabled().open(ofVertices))
                .hasMessageContaining("\"a.b\" of \"note\"");
        assertFails(Kind.UNSUITABLE, () -> service.enabled().open(ofEdges))
                .hasMessageContaining("\"a.b\" of \"note_note_edges\"");
        assertThat(changes()).isEmpty();
    }

    @Test
    void theFirstEdgeOfAnUndeclaredPairExtendsTheGraph() throws Exception {
        Vertex cold = tag("cold");
        GraphStore store = service.open();
        store.writeVertices(List.of(cold), UPDATE);

        store.writeEdges(List.of(edge(cold, "is", cold)), UPDATE);
        int requests = server.requests().size();
        store.writeEdges(List.of(edge(cold, "was", cold)), UPDATE);

        assertThat(definitions("sample_graph")).contains("tag tag_tag_edges tag");
        assertThat(server.requests()).hasSize(requests + 1);
    }

    @Test
    void twoPairsMayShareACollection() throws Exception {
        List<Vertex> ends = Stream.of("a_b", "c", "a", "b_c")
                .map(type -> new Vertex(type, "k", Fields.NONE))
                .toList();
        GraphStore store = service.enabled().open(schema("图", List.of("a_b", "c", "a", "b_c"), "a_b", "c"));
        store.writeVertices(ends, UPDATE);

        store.writeEdges(List.of(edge(ends.get(0), "r", ends.get(1)), edge(ends.get(2), "r", ends.get(3))), UPDATE);

        assertThat(definitions("graph")).containsExactly("a,a_b a_b_c_edges b_c,c");
        assertThat(server.documents(DATABASE, "a_b_c_edges").values())
                .extracting(edge ->
                        edge.path("_from").asText() + ">" + edge.path("_to").asText())
                .containsExactlyInAnyOrder("a_b/k>c/k", "a/k>b_c/k");
    }

    @Test
    void aGrownSchemaExtendsItsGraphAndFollowsAnotherGraphsDefinition() throws Exception {
        server.createGraph(
                DATABASE,
                json("{'name':'theirs','edgeDefinitions':[{'collection':'a_b_edges','from':['a','x'],'to':['b']}]}"));
        service.enabled().open(schema("ours", List.of("a"), "a", "a"));

        service.enabled().open(schema("ours", List.of("a", "b", "alone"), "a", "b"));

        assertThat(definitions("ours")).containsExactly("a a_a_edges a", "a,x a_b_edges b");
        assertThat(definitions("theirs")).containsExactly("a,x a_b_edges b");
        assertThat(graph("ours").path("orphanCollections")).hasToString(json("['alone']"));
    }

    @Test
    void namesEachTypeThatItCannotStoreWithoutAskingTheServer() {
        GraphSchema schema = schema("g", List.of("a", "b", "Side Effect", "1st", "b_a_edges"), "a", "a");
        server.stop();

        assertThat(service.enabled().validate(SampleGraph.SCHEMA)).isEmpty();
        assertThat(service.enabled().validate(schema))
                .allMatch(problem -> problem.endsWith("schema.db_profile.vertex_storage_names"))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("\"Side Effect\" is not one that ArangoDB allows"),
                        problem -> assertThat(problem).contains("\"1st\" is not one that ArangoDB allows"),
                        problem -> assertThat(problem).contains("\"b_a_edges\" is also that of an edge collection"));
    }

    @Test
    void refusesAnEdgeCollectionNameThatIsTakenOrTooLong() {
        String tooLong = "v".repeat(130);

        assertFails(Kind.UNSUITABLE, () -> service.enabled().open(schema("g", List.of("a", "a_a_edges"), "a", "a")))
                .hasMessageContainingAll("\"a_a_edges\"", "vertex_storage_names");
        assertFails(Kind.UNSUITABLE, () -> service.enabled().open(schema("g", List.of(tooLong), tooLong, tooLong)))
                .hasMessageContainingAll("too long", "vertex_storage_names");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "cities | 'type':3 | is an edge collection",
                "person_person_edges | 'type':2 | is a document collection",
                "cities | 'shardKeys':['country'] | custom shard keys [\"country\"]",
                "tag | 'keyOptions':{'type':'autoincrement'} | autoincrement keys",
                "tag | 'isSmart':true | SmartGraph or EnterpriseGraph",
                "tag | 'keyOptions':{'allowUserKeys':false} | allowUserKeys"
            })
    void refusesAnUnsuitableCollectionByNameAndCreatesNothing(String name, String property, String reason) {
        server.createCollection(DATABASE, json("{'name':'" + name + "'," + property + "}"));

        assertFails(Kind.UNSUITABLE, service::open).hasMessageContainingAll("\"" + name + "\"", reason);

        assertThat(changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'name':'s','orphanCollections':['cities'],'options':{'smartGraphAttribute':'r'} | \"cities\" belongs to the SmartGraph \"s\"",
                "'name':'e','orphanCollections':['cities'] | \"cities\" belongs to the EnterpriseGraph \"e\"",
                "'name':'sample_graph' | the EnterpriseGraph \"sample_graph\""
            })
    void refusesSmartAndEnterpriseGraphs(String graph, String message) {
        server.createGraph(DATABASE, json("{'isSmart':true," + graph + "}"));

        assertFails(Kind.UNSUITABLE, service::open).hasMessageContaining(message);
    }

    @Test
    void refusesVerticesWhoseKeysTheServerChose() {
        server.createCollection(DATABASE, json("{'name':'person'}"));
        server.insert(DATABASE, "person", json("{'id':7}"));

        assertFails(Kind.UNSUITABLE, service::open).hasMessageContainingAll("\"person\"", "new database");
    }

    @Test
    void refusesForeignEdgesAlsoOfAnUndeclaredPair() throws Exception {
        server.createCollection(DATABASE, json("{'name':'tag_tag_edges','type':3}"));
        server.insert(DATABASE, "tag_tag_edges", json("{'_from':'tag/a','_to':'tag/a'}"));
        GraphStore store = service.open();

        assertFails(Kind.UNSUITABLE, () -> store.writeEdges(List.of(edge(tag("a"), "is", tag("a"))), UPDATE))
                .hasMessageContainingAll("\"tag_tag_edges\"", "new database");
    }

    @Test
    void acceptsItsOwnDocumentsInAClusterEvenIfAReaderRetypedTheirIdentity() throws Exception {
        server.createCollection(DATABASE, json("{'name':'person','shardKeys':['_key'],'isSmart':false}"));
        List<Vertex> ours = List.of(
                person("浙 A1"),
                person("x".repeat(300)),
                person(7.5),
                person(1e21),
                person(new BigDecimal("21457000101005334643")),
                new Vertex("person", "007", fields("id", 7L)),
                new Vertex("person", "TRUE", fields("id", true)),
                new Vertex("person", "bare", Fields.NONE),
                city("a,b", "c"));
        service.open().writeVertices(ours, UPDATE);

        assertThat(service.open().writeVertices(ours, UPDATE)).isEmpty();
    }

    private static GraphSchema notesWithIndex(String field, Index.Kind kind) {
        Index index = new Index(List.of(field), kind, true, false, true);
        return new GraphSchema(
                "g",
                List.of(new VertexType("note", "note", List.of("_key"), List.of(), List.of(index), List.of())),
                List.of());
    }

    private static GraphSchema schema(String name, List<String> types, String source, String target) {
        return new GraphSchema(
                name,
                types.stream()
                        .map(type -> new VertexType(type, type, List.of("_key"), List.of(), List.of(), List.of()))
                        .toList(),
                List.of(new EdgeType(source, target, "r", List.of(), List.of())));
    }

    private List<String> indexes(String collection) {
        return server.indexes(DATABASE, collection)
                .valueStream()
                .filter(index -> index.path("type").asText().equals("persistent"))
                .map(index -> joined(index.path("fields"))
                        + (index.path("unique").asBoolean() ? " unique" : "")
                        + (index.path("sparse").asBoolean() ? " sparse" : ""))
                .toList();
    }

    private JsonNode graph(String name) {
        return server.graphs(DATABASE)
                .valueStream()
                .filter(graph -> graph.path("name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private List<String> definitions(String graph) {
        return graph(graph)
                .path("edgeDefinitions")
                .valueStream()
                .map(each -> joined(each.path("from")) + " "
                        + each.path("collection").asText() + " " + joined(each.path("to")))
                .toList();
    }

    private static String joined(JsonNode texts) {
        return String.join(",", Json.texts(texts));
    }
}
