package io.nifigraflo.store.neo4j;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.contract.SampleGraph;
import io.nifigraflo.graph.GraphSchema;
import io.nifigraflo.graph.GraphSchema.EdgeType;
import io.nifigraflo.graph.GraphSchema.Index;
import io.nifigraflo.graph.GraphSchema.Property;
import io.nifigraflo.graph.GraphSchema.VertexType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is checked without a server. */
class ConfigurationTest {
    private final Neo4jUrls urls = new Neo4jUrls();

    @ParameterizedTest
    @CsvSource({
        "bolt://localhost:7687, bolt://localhost:7687,",
        "BOLT+S://db.example.org/, bolt+s://db.example.org:7687,",
        "neo4j://[::1]:1/my-graph.2/, neo4j://[::1]:1, my-graph.2"
    })
    void aUrlGivesTheServerAndTheDatabase(String url, String server, String database) {
        Map<String, String> properties = urls.parse(url).orElseThrow().properties();

        assertThat(properties.get("URL")).isEqualTo(server);
        assertThat(properties.get("Database")).isEqualTo(database);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bolt://",
                "bolt:/a",
                "bolt://a:70000",
                "bolt://a/b/c",
                "bolt://a b",
                "bolt://a?x=1",
                "http://a:7474"
            })
    void anythingElseIsNoUrl(String url) {
        assertThat(urls.parse(url)).isEmpty();
    }

    @Test
    void aUrlWithCredentialsIsInvalidAndIsNotRepeated() {
        assertThat(new Service("bolt://me:hunter2@localhost").complaints())
                .singleElement()
                .asString()
                .contains("credentials")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"bolt, 1", "bolt+ssc, 1", "bolt+s, 0"})
    void certificatesThatWouldNotBeCheckedAreInvalid(String scheme, int complaints) throws Exception {
        assertThat(new Service(scheme + "://localhost").trusting(null).complaints())
                .hasSize(complaints);
    }

    @Test
    void theLedgersLabelIsNoType() {
        VertexType type = new VertexType("_NifiGrafloLedger", "a", List.of("id"), List.of(), List.of(), List.of());

        assertThat(urls.validate(new GraphSchema("g", List.of(type), List.of())))
                .singleElement()
                .asString()
                .contains("rename the type");
        assertThat(urls.validate(SampleGraph.SCHEMA)).isEmpty();
    }

    @Test
    void aUniqueIndexOnEdgesNeedsARelationshipTypeOfItsOwn() {
        assertThat(problems(leased("city", null))).hasSize(1);
        assertThat(problems(leased("city", "rents"), leased("tag", "rents"))).hasSize(2);
        assertThat(problems(leased("city", "rents"), leased("tag", "hires"))).isEmpty();
    }

    private List<String> problems(EdgeType... types) {
        return urls.validate(new GraphSchema("g", SampleGraph.SCHEMA.vertexTypes(), List.of(types)));
    }

    private static EdgeType leased(String target, String relation) {
        Index unique = new Index(List.of("lease"), Index.Kind.PERSISTENT, true, false, true);
        return new EdgeType("person", target, relation, List.of(unique), List.of(new Property("lease", null, false)));
    }
}
