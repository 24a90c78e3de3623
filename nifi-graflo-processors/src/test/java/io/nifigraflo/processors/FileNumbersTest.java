package io.nifigraflo.processors;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.flowfile.Attributes;
import org.apache.nifi.util.MockFlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a whole file says about its numbers. */
class FileNumbersTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: test}
              graph:
                vertex_config:
                  vertices:
                    - {name: item, %s, properties: [code, {name: count, type: INT}, {name: price, type: DOUBLE}]}
            ingestion_model:
              resources: [{name: rows, pipeline: [{vertex: item}]}]
            """;

    private final Stage route = Stage.vertices(MANIFEST.formatted("identity: [code]"));

    @Test
    void aLateDecimalCommaDecidesTheRowsBeforeIt() {
        route.feed("a.csv", "code;count;price\na;1.000;2.000\nb;;12,5\n").run().withoutFaults();

        assertThat(route.lines("entity"))
                .containsExactly(
                        "{'_type':'item','_key':'a','code':'a','count':1000,'price':2000.0}",
                        "{'_type':'item','_key':'b','code':'b','price':12.5}");
    }

    @Test
    void aFileWithBothMarksFails() {
        route.feed("a.csv", "code;price\na;0.5\nb;2.000\nc;12,5\n").run();

        assertThat(route.out("entity")).isEmpty();
        assertThat(route.only("failure").getAttribute(Attributes.REASON)).contains("decimal_separator");
    }

    @Test
    void aRecordThatIsFedBackKeepsItsFilesMark() {
        route.feed("a.csv", "code;count;price\na;many;2.000\nb;;12,5\n").run();
        MockFlowFile rejected = route.only("rejected");

        Stage again = Stage.vertices(MANIFEST.formatted("identity: [code]"));
        again.feed(rejected.getContent().replace("many", "3"), rejected.getAttributes())
                .run();

        assertThat(again.withoutFaults().lines("entity"))
                .containsExactly("{'_type':'item','_key':'a','code':'a','count':3,'price':2000.0}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"identity: [code]", "hash_identity_properties: [code]"})
    void anIdThatASpreadsheetRoundedIsRejected(String identity) {
        Stage stage = Stage.vertices(MANIFEST.formatted(identity));
        stage.feed("a.csv", "code,count\n4.10235E+15,1\n17,2\n").run();

        assertThat(stage.lines("entity")).singleElement().asString().contains("'code':'17'");
        assertThat(stage.lines("rejected")).singleElement().asString().contains("lost its last digits");
    }
}
