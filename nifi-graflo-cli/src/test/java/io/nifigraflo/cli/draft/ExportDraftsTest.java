package io.nifigraflo.cli.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportDraftsTest {
    @TempDir
    Path folder;

    @Test
    void neo4jAdminWithLabelsIdSpacesAndAHeaderFile() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "people.csv",
                "no:ID(P),zone:string,:LABEL,x:IGNORE\n1,12,Baker;Person,a\n2,13,Person,b\n",
                "shops.csv",
                ":ID(Shop),goods:string[]\n1,rye;oats\n",
                "work_header.csv",
                ":END_ID(Shop),:START_ID(P),:TYPE,years:int\n",
                "work-1.csv",
                "1,1,OWNS,3\n1,2,HELPS,1\n");
        assertThat(draft.vertices())
                .containsExactlyInAnyOrder(
                        "Person {id:1,labels:[Baker,Person],zone:12}",
                        "Person {id:2,labels:[Person],zone:13}",
                        "Shop {goods:[rye,oats],id:1}");
        assertThat(draft.edges())
                .containsExactlyInAnyOrder("Person/1 -OWNS-> Shop/1 {years:3}", "Person/2 -HELPS-> Shop/1 {years:1}");
    }

    @Test
    void apocCsv() throws IOException {
        Drafted draft = Drafted.of(folder, "all.csv", """
                "_id","_labels","name","_start","_end","_type","years"
                "0",":Person:Baker","Ann",,,,
                "1",":Shop","Crust",,,,
                ,,,"0","1","OWNS","3"
                """);
        assertThat(draft.vertices())
                .containsExactlyInAnyOrder(
                        "Person {id:0,labels:[Person,Baker],name:Ann}", "Shop {id:1,labels:[Shop],name:Crust}");
        assertThat(draft.edges()).containsExactly("Person/0 -OWNS-> Shop/1 {years:3}");
    }

    @Test
    void apocJson() throws IOException {
        Drafted draft = Drafted.of(folder, "all.json", """
                {'type':'node','id':'0','labels':['Person','Baker'],'properties':{'name':'Ann'}}
                {'type':'node','id':'1','labels':['Shop']}
                {'type':'relationship','id':'0','label':'OWNS','properties':{'years':3},
                 'start':{'id':'0','labels':['Person','Baker']},'end':{'id':'1','labels':['Shop']}}
                """);
        assertThat(draft.vertices())
                .containsExactlyInAnyOrder("Person {id:0,labels:[Person,Baker],name:Ann}", "Shop {id:1,labels:[Shop]}");
        assertThat(draft.edges()).containsExactly("Person/0 -OWNS-> Shop/1 {edge_id:0,years:3}");
    }

    @Test
    void neptune() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "v.csv",
                "~id,~label,name:String(single),marks:Int[]\na,Person;Baker,Ann,1;2\nb,Shop,Crust,\n",
                "e.csv",
                "~id,~from,~to,~label,type:String\ne1,a,b,owns,fully\n");
        assertThat(draft.vertices()).hasSize(2).contains("Person {id:a,labels:[Person,Baker],marks:[1,2],name:Ann}");
        assertThat(draft.edges()).containsExactly("Person/a -owns-> Shop/b {edge_id:e1,type:fully}");
    }

    @Test
    void kgxTakesItsTypesFromTheCategoryAndNotFromThePrefix() throws IOException {
        Drafted draft = Drafted.of(
                folder,
                "n.tsv",
                "id\tcategory\nHGNC:1\tbiolink:NamedThing|biolink:Gene\nMONDO:1\tbiolink:Disease\n",
                "e.tsv",
                "subject\trelation\tpredicate\tobject\nHGNC:1\tRO:1\tbiolink:causes\tMONDO:1\n");
        assertThat(draft.vertices()).hasSize(2);
        assertThat(draft.edges())
                .containsExactly("biolink:Gene/HGNC:1 -biolink:causes-> biolink:Disease/MONDO:1 {edge_relation:RO:1}");
    }
}
