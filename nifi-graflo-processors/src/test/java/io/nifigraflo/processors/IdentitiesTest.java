package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.graph.VertexKeys;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Distinct ids stay distinct, and odd names do no harm, from the file to each store. */
class IdentitiesTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: odd}
              graph:
                vertex_config:
                  vertices:
                    - {name: node, identity: [id]}
                    - {name: pair, identity: [left, right]}
                    - {name: odd, identity: [~id], properties: [first name, a.b, "dist:int"]}
            ingestion_model:
              resources:
                - name: links
                  pipeline:
                    - {vertex: node}
                    - {vertex: pair}
                    - edge: {source: node, target: pair, relation_field: relation}
                - name: odd
                  pipeline:
                    - {vertex: odd, from: {old key: _key, old type: _type}}
            bindings:
              connectors:
                - {resource_name: links, regex: links}
                - {resource_name: odd, regex: odd}
            """;

    private static final List<String> IDS = List.of(
            "7",
            "007",
            "7.0",
            "1e3",
            "true",
            "9007199254740992",
            "9007199254740993",
            "21457000101005334643",
            "a b",
            "a/b",
            "a_b",
            "A_B",
            "a=20b",
            "浙A1",
            "x".repeat(300),
            "x".repeat(301));

    @ParameterizedTest
    @EnumSource
    void distinctIdsAreDistinctVerticesThatEdgesReach(Database.Kind kind) {
        List<String> graph =
                load(kind, "links.csv", Fleet.table("id,left,right,relation", IDS.size(), i -> IDS.get(i) + ",l,r,to"));

        assertThat(graph).hasSize(2 * IDS.size() + 1).doesNotHaveDuplicates();
        assertThat(IDS)
                .allSatisfy(id -> assertThat(graph)
                        .contains("node {'id':'" + id + "'}", "node/" + VertexKeys.of(id) + " -to-> pair/l,r {}"));
    }

    @ParameterizedTest
    @EnumSource
    void hugeJsonNumbersAndPartsOfCompositeIdsStayApart(Database.Kind kind) {
        List<String> graph = load(kind, "links.jsonl", """
                {"id":9007199254740992,"left":"a_b","right":"c","relation":"to"}
                {"id":9007199254740993,"left":"a","right":"b_c","relation":"to"}
                {"id":21457000101005334643,"left":"a,b","right":"c","relation":"to"}
                {"id":"9007199254740993","left":"a","right":"b,c","relation":"to"}
                """);

        assertThat(graph).filteredOn(line -> line.startsWith("node {")).hasSize(3);
        assertThat(graph).filteredOn(line -> line.startsWith("pair {")).hasSize(4);
        assertThat(graph).contains("node/21457000101005334643 -to-> pair/a=2Cb,c {}");
    }

    @ParameterizedTest
    @EnumSource
    void oddColumnNamesDoNoHarm(Database.Kind kind) {
        assertThat(load(kind, "odd.csv", "~id,first name,a.b,dist:int,_key,_type\n1,Ada,dot,12,k,node\n2,Bo,,,k,node"))
                .containsExactly(
                        "odd {'a.b':'dot','dist:int':'12','first name':'Ada','old key':'k','old type':'node','~id':'1'}",
                        "odd {'first name':'Bo','old key':'k','old type':'node','~id':'2'}");
    }

    @ParameterizedTest
    @EnumSource
    void quotesAndBackticksInARelationStayText(Database.Kind kind) {
        assertThat(load(kind, "links.csv", "id,left,right,relation\n1,l,r,\"it's `so` \"\"odd\"\"\""))
                .contains("node/1 -it's `so` \"odd\"-> pair/l,r {}");
    }

    private static List<String> load(Database.Kind kind, String filename, String content) {
        try (Database database = kind.create()) {
            database.put(MANIFEST)
                    .feed(Stage.edges(MANIFEST).feed(filename, content).run().graphRecords())
                    .run()
                    .withoutFaults();
            return database.graph();
        }
    }
}
