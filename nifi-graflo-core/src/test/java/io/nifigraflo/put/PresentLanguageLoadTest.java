package io.nifigraflo.put;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nifigraflo.contract.MemoryStore;
import io.nifigraflo.graph.Fields;
import io.nifigraflo.graph.Sha256;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@code gstl}, {@code find} and stored names do to a stored graph. */
class PresentLanguageLoadTest {
    private static final String GSTL = "metadata: {gstl: '1.0'}\n";
    private static final String MANIFEST = """
            schema:
              metadata: {name: clubs}
              graph:
                vertex_config:
                  vertices:
                    - {name: club, identity: [id], properties: [hue], secondary_identities: [{name: by_name, fields: [name]}]}
                    - {name: town, identity: [town]}
                    - {name: site, hash_identity_properties: [street, floor]}
                edge_config:
                  edges: [{source: club, target: town, relation: visits, properties: [times]}]
              db_profile: {}
            ingestion_model:
              resources:
                - {name: clubs, pipeline: [{vertex: club}]}
                - {name: sites, pipeline: [{vertex: site}]}
                - {name: visits, pipeline: [{vertex: club, find: by_name}, {vertex: town}]}
            """;

    private final MemoryStore store = new MemoryStore();

    @Test
    void findWritesOntoTheStoredVertexAndKeepsItsIdentity() throws Exception {
        Loading loading = new Loading(store, MANIFEST)
                .table("clubs", "id,name", "a,Oak")
                .table("visits", "id,name,hue,town", "x,Oak,red,t", "y,Elm,tan,t");
        assertThat(loading.graph())
                .containsExactly("a -visits-> t {}", "club {'hue':'red','id':'a','name':'Oak'}", "town {'town':'t'}");
        assertThat(loading.waiting).hasSize(2);
    }

    @Test
    void valuesThatHaveWaitedYieldToThoseThatCameAfterThem() throws Exception {
        String found = "{'_type':'club','_lookup':{'types':['club'],'fields':['name']},'name':'Oak',%s}";
        Loading loading = new Loading(store, MANIFEST).records(found.formatted("'hue':'old','size':1"));
        List<Fields> waiting = List.copyOf(loading.waiting);
        loading.records("{'_type':'club','id':'a','name':'Oak'}", found.formatted("'hue':'new'"));
        assertThat(loading.afterWaiting(1, waiting).graph())
                .containsExactly("club {'hue':'new','id':'a','name':'Oak','size':1}");
    }

    @Test
    void withinABatchTheLaterValueWins() throws Exception {
        String found =
                "{'_type':'club','_lookup':{'types':['club'],'fields':['name']},'name':'%s','id':'x','hue':'found'}";
        String plain = "{'_type':'club','id':'%1$s','name':'%1$s','hue':'plain'}";
        Loading loading = new Loading(store, MANIFEST)
                .records(found.formatted("a"), plain.formatted("a"), plain.formatted("b"), found.formatted("b"));
        assertThat(loading.graph())
                .containsExactly(
                        "club {'hue':'found','id':'b','name':'b'}", "club {'hue':'plain','id':'a','name':'a'}");
    }

    @Test
    void propertiesAreStoredAndFoundUnderTheirStoredNames() throws Exception {
        String manifest = MANIFEST.replace(
                "db_profile: {}",
                "db_profile: {vertex_property_names: {club: {id: code, name: title}},"
                        + " edge_specs: [{source: club, target: town, relation: visits, property_names: {times: n}}]}");
        Loading loading = new Loading(store, manifest)
                .table("clubs", "id,name", "a,Oak")
                .table("visits", "name,town,times", "Oak,t,2");
        assertThat(loading.graph())
                .containsExactly("a -visits-> t {'n':'2'}", "club {'code':'a','title':'Oak'}", "town {'town':'t'}");
    }

    @Test
    void aVersionedDigestIgnoresTheRecordsIdAndTakesEmptyTextForNull() throws Exception {
        String digest = Sha256.hex("{\"floor\": null, \"street\": \"Mill\"}".getBytes(StandardCharsets.UTF_8));
        assertThat(new Loading(store, GSTL + MANIFEST)
                        .table("sites", "id,street,floor", "own,Mill,")
                        .graph())
                .containsExactly("site {'id':'" + digest + "','street':'Mill'}");
        assertThatThrownBy(() -> new Loading(store, MANIFEST).table("clubs", "id", "a"))
                .hasMessageContaining("were digested with metadata.gstl");
    }

    @Test
    void addingTheVersionCannotDoubleStoredEdges() throws Exception {
        new Loading(store, MANIFEST).table("clubs", "id,name", "a,Oak").table("visits", "name,town,times", "Oak,t,2");
        assertThatThrownBy(() -> new Loading(store, GSTL + MANIFEST).table("clubs", "id", "a"))
                .hasMessageContaining("identities: [[source, target, times]]");
    }
}
