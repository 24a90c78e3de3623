package io.nifigraflo.store.arangodb;

import static io.nifigraflo.store.OnExisting.UPDATE;
import static io.nifigraflo.testkit.SampleGraph.city;
import static io.nifigraflo.testkit.SampleGraph.edge;
import static io.nifigraflo.testkit.SampleGraph.fields;
import static io.nifigraflo.testkit.SampleGraph.person;
import static io.nifigraflo.testkit.SampleGraph.tag;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
        Index words = new Index(List.of("text"), Index.Kind.FULLTEXT, true, false, true);
        GraphSchema schema = new GraphSchema(
                "g", List.of(new VertexType("note", "note", List.of("_key"), List.of(), List.of(words))), List.of());

        service.enabled().open(schema);
        service.enabled().open(schema);

        assertThat(server.indexes(DATABASE, "note").path(1).path("type").asText())
                .isEqualTo("fulltext");
        assertThat(changes()).filteredOn(request -> request.contains("/index")).hasSize(1);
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

    private static GraphSchema schema(String name, List<String> types, String source, String target) {
        return new GraphSchema(
                name,
                types.stream()
                        .map(type -> new VertexType(type, type, List.of("_key"), List.of(), List.of()))
                        .toList(),
                List.of(new EdgeType(source, target, "r", List.of())));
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
