package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonDraftsTest {
    @TempDir
    Path folder;

    @Test
    void eachListInAWrapperIsAResource() throws IOException {
        Drafted draft = Drafted.of(folder, "g.json", """
                {'graph': {'nodes': [{'id':'a'},{'id':'b'}], 'links': [{'source':'a','target':'b','km':2}]}}""");
        assertThat(draft.edges()).containsExactly("nodes/a -links-> nodes/b {km:2}");
    }

    @Test
    void aTreeNeedsNoIds() throws IOException {
        Drafted draft = Drafted.of(folder, "dirs.json", """
                [{'name':'a','children':[{'name':'b','children':[{'name':'c','size':1}]},{'name':'c','size':2}]}]""");

        assertThat(draft.vertices()).hasSize(4);
        assertThat(draft.edges()).hasSize(3);
    }

    @Test
    void aRankDoesNotTakeTheLinksThatMeanAnId() throws IOException {
        Drafted draft = Drafted.of(folder, "g.json", """
                {'nodes': [{'id':1,'rank':3},{'id':2,'rank':1},{'id':3,'rank':2}],
                 'links': [{'source':1,'target':2},{'source':2,'target':3}]}""");

        assertThat(draft.edges()).containsExactlyInAnyOrder("nodes/1 -links-> nodes/2", "nodes/2 -links-> nodes/3");
    }

    @Test
    void linksMayNameNodesByTheirIndex() throws IOException {
        Drafted draft = Drafted.of(folder, "g.json", """
                {'nodes': [{'name':'Ann','index':0},{'name':'Bo','index':1},{'name':'Cy','index':2}],
                 'links': [{'source':1,'target':0},{'source':2,'target':1}]}""");

        assertThat(draft.vertices()).hasSize(3).contains("nodes {id:2,name:Cy}");
        assertThat(draft.edges()).hasSize(2).contains("nodes/2 -links-> nodes/1");
    }

    @Test
    void objectsThatRepeatATablesSlugAndNameAreItsRows() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ships.jsonl",
                EvidenceDraftsTest.rows(
                        "", 6, i -> "{'id':%d,'home':{'slug':'p%d','name':'Port %<d'}}".formatted(i, i % 3)),
                "ports.csv",
                "slug,name,berths\np0,Port 0,4\np1,Port 1,4\np2,Port 2,5\n");

        assertThat(draft.vertices()).hasSize(9);
        assertThat(draft.edges()).hasSize(6).contains("ships/1 -home-> ports/p1");
    }

    @Test
    void namesThatRecurInListsOfObjectsAreThingsWhateverStandsBesideThem() throws IOException {
        Drafted draft = Drafted.of(folder, "meals.jsonl", """
                {'id':1,'needs':[{'name':'cod','grams':5},{'name':'salt','grams':1}],'likes':[{'name':'leek','grams':3}]}
                {'id':2,'needs':[{'name':'salt','grams':2},{'name':'leek','grams':9}],'likes':[{'name':'dill','grams':4},{'name':'cod','grams':6}]}
                """);

        assertThat(draft.vertices()).hasSize(2 + 4);
        assertThat(draft.edges())
                .hasSize(7)
                .contains("meals/2 -has_needs-> needs/salt {grams:2}", "meals/2 -likes-> needs/cod {grams:6}");
    }

    @Test
    void oneListMayMixVerticesAndEdges() throws IOException {
        Drafted draft = Drafted.of(folder, "b.json", """
                {'type':'bundle','id':'bundle--1','objects':[
                  {'type':'tool','id':'tool--0001'}, {'type':'actor','id':'actor--0002'},
                  {'type':'report','id':'report--0003','object_refs':['tool--0001','actor--0002']},
                  {'type':'relationship','id':'r--4','relationship_type':'uses',
                   'source_ref':'actor--0002','target_ref':'tool--0001'}]}""");
        assertThat(draft.vertices()).hasSize(3);
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "actor/actor--0002 -uses-> tool/tool--0001 {edge_id:r--4}",
                        "report/report--0003 -has_object-> tool/tool--0001",
                        "report/report--0003 -has_object-> actor/actor--0002");
    }

    @Test
    void anObjectIsJoinedOnlyToTheOneThatHoldsIt() throws IOException {
        Drafted draft = Drafted.of(folder, "posts.jsonl", """
                {'id':1,'author':{'id':7,'name':'Ann'},'comments':[{'id':1,'text':'a','author':{'id':8,'name':'Bo'}},\
                {'id':2,'text':'b','author':{'id':9,'name':'Cy'}}],'editor':{'id':8,'name':'Bo'},'at':{'x':1}}
                """);
        assertThat(draft.vertices()).hasSize(6).contains("posts {at:{x:1},id:1}");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "posts/1 -has_author-> author/7",
                        "posts/1 -editor-> author/8",
                        "posts/1 -has_comments-> comments/1",
                        "posts/1 -has_comments-> comments/2",
                        "comments/1 -has_author-> author/8",
                        "comments/2 -has_author-> author/9");
    }

    @Test
    void whatDiffersForOneIdIsOnTheEdgeAndNumberedItemsStayAsTheyAre() throws IOException {
        Drafted draft = Drafted.of(folder, "films.jsonl", """
                {'id':1,'cast':[{'id':7,'name':'Ann','part':'cook'}],'scenes':[{'id':1,'at':'sea'}]}
                {'id':2,'cast':[{'id':7,'name':'Ann','part':'king'}],'scenes':[{'id':1,'at':'inn'}]}
                """);
        assertThat(draft.vertices()).hasSize(3).contains("cast {id:7,name:Ann}");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "films/1 -has_cast-> cast/7 {part:cook}", "films/2 -has_cast-> cast/7 {part:king}");
    }

    @Test
    void anOrdersLinesAreEdgesToTheProductsOfAnotherFile() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "orders.jsonl",
                "{'id':1,'lines':[{'product_id':5,'count':2},{'product_id':6,'count':1}]}\n",
                "products.csv",
                "id,name\n5,rope\n6,tar\n");
        assertThat(draft.vertices()).hasSize(3);
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "orders/1 -lines-> products/5 {count:2}", "orders/1 -lines-> products/6 {count:1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"p", "Port "})
    void aListOfOtherRowsIsAnEdgeWhateverItsNameAndWhicheverColumnItUses(String prefix) throws IOException {
        Drafted draft = Drafted.of(folder, "ports.jsonl", ports(12, port -> prefix + (port + 1) % 12));
        assertThat(draft.vertices()).hasSize(12);
        assertThat(draft.edges()).hasSize(12).contains("ports/p0 -near-> ports/p1", "ports/p11 -near-> ports/p0");
        assertThat(draft.manifest()).contains("A guess: near refers to ports");
    }

    @Test
    void aListOfTheRowsOwnNamesStaysAProperty() throws IOException {
        Drafted draft = Drafted.of(folder, "ports.jsonl", ports(12, port -> "Port " + port));
        assertThat(draft.edges()).isEmpty();
        assertThat(draft.vertices()).contains("ports {id:p3,name:Port 3,near:[Port 3]}");
    }

    @Test
    void aListWithTooFewValuesToTellStaysAProperty() throws IOException {
        Drafted draft = Drafted.of(folder, "ports.jsonl", ports(3, port -> "Port " + (port + 1) % 3));
        assertThat(draft.edges()).isEmpty();
    }

    private static String ports(int count, IntFunction<String> near) {
        return IntStream.range(0, count)
                .mapToObj(port -> "{'id':'p%d','name':'Port %<d','near':['%s']}\n".formatted(port, near.apply(port)))
                .collect(Collectors.joining());
    }

    @Test
    void aTreeIsFollowedToAnyDepth() throws IOException {
        Drafted draft = Drafted.of(folder, "part.json", """
                {'id':'cart','maker':{'id':'m1'},'parts':[{'id':'wheel','maker':{'id':'m2'},
                  'parts':[{'id':'hub','parts':[{'id':'pin','maker':{'id':'m3'}}]}]}]}""");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "part/cart -has_parts-> part/wheel",
                        "part/wheel -has_parts-> part/hub",
                        "part/hub -has_parts-> part/pin",
                        "part/cart -has_maker-> maker/m1",
                        "part/wheel -has_maker-> maker/m2",
                        "part/pin -has_maker-> maker/m3");
    }

    @Test
    void aTreeHasOneTypeAndKeepsItsReferencesApart() throws IOException {
        Drafted draft = Drafted.of(folder, "site.json", """
                {'id':'a','type':'dir','children':[{'id':'b','type':'dir','children':[{'id':'c','type':'file'}]},
                  {'id':'d','type':'file','previous':'b'}]}""");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "site/a -children-> site/b",
                        "site/b -children-> site/c",
                        "site/a -children-> site/d",
                        "site/d -previous-> site/b");
    }

    @Test
    void aNestedObjectTakesTheTypeOfTheTableWithItsId() throws IOException {
        Drafted draft = Drafted.of(
                folder, "posts.jsonl", "{'id':1,'by':{'id':'u-00000007'}}\n", "users.csv", "id,name\nu-00000007,Ann\n");
        assertThat(draft.edges()).containsExactly("posts/1 -by-> users/u-00000007");
    }

    @Test
    void mongoDbsWrappersAreOpened() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "ships.json",
                """
                {'_id':{'$oid':'5ca4bb01'},'built':{'$date':{'$numberLong':'0'}},'tons':{'$numberInt':'7'},\
                'captain':{'$oid':'5ca4bb02'},'crew':[{'$oid':'5ca4bb02'},{'$oid':'5ca4bb03'}],'port_ids':[7]}
                {'_id':{'$oid':'5ca4bb04'}}
                """,
                "sailors.json",
                "{'_id':{'$oid':'5ca4bb02'}}\n{'_id':{'$oid':'5ca4bb03'}}\n",
                "ports.csv",
                "id,name\n7,Oakby\n");
        assertThat(draft.vertices()).hasSize(5).contains("ships {built:1970-01-01T00:00:00Z,id:5ca4bb01,tons:7}");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder(
                        "ships/5ca4bb01 -captain-> sailors/5ca4bb02",
                        "ships/5ca4bb01 -crew-> sailors/5ca4bb02",
                        "ships/5ca4bb01 -crew-> sailors/5ca4bb03",
                        "ships/5ca4bb01 -has_port-> ports/7");
    }

    @Test
    void aFeaturesPropertiesAreItsOwn() throws IOException {
        Drafted draft = Drafted.of(folder, "towns.geojson", """
                {"type":"FeatureCollection","features":[
                 {"type":"Feature","properties":{"id":"t1","name":"Oakby"},"geometry":{"coordinates":[1,2]}}]}""");
        assertThat(draft.vertices())
                .containsExactly("towns {geometry:{coordinates:[1,2]},id:t1,name:Oakby,type:Feature}");
    }
}
