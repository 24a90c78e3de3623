package io.nifigraflo.put;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifigraflo.contract.MemoryStore;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under {@code merge: replace}, an edge that another has replaced comes back without its old values. */
class ReturningTargetTest {
    private static final String MANIFEST = """
            schema:
              metadata: {name: league}
              graph:
                vertex_config:
                  vertices: [{name: player, identity: [id]}, {name: club, identity: [id]}]
                edge_config:
                  edges: [{source: player, target: club, relation: plays_for, merge: replace, properties: [fee, note]}]
            ingestion_model:
              edges_on_duplicate: %s
              resources: [{name: clubs, pipeline: [{vertex: club}]}]
            """;

    @ParameterizedTest
    @CsvSource({"upsert, 4", "ignore, 3"})
    void itDoesNotMatterWhereABatchEnds(String onDuplicate, String fee) throws Exception {
        String[] transfers = {
            transfer("red", "'fee':'1','note':'old'"),
            transfer("blue", "'fee':'2'"),
            transfer("red", "'fee':'3'"),
            transfer("red", "'fee':'4'")
        };
        for (int cut = 0; cut < transfers.length; cut++) {
            Loading put = new Loading(new MemoryStore(), MANIFEST.formatted(onDuplicate));

            put.records(Arrays.copyOfRange(transfers, 0, cut + 1));
            if (cut + 1 < transfers.length) {
                put.records(Arrays.copyOfRange(transfers, cut + 1, transfers.length));
            }

            assertThat(put.edges())
                    .as("cut after %d", cut)
                    .containsExactly("ann -plays_for-> red {'fee':'" + fee + "'}");
        }
    }

    private static String transfer(String club, String values) {
        return "{'_relation':'plays_for','_source':{'_type':'player','id':'ann'},'_target':{'_type':'club','id':'%s'},%s}"
                .formatted(club, values);
    }
}
